CREATE TABLE IF NOT EXISTS customer_order (
	number VARCHAR PRIMARY KEY,
	customer VARCHAR NOT NULL,
	goods VARCHAR NOT NULL,
	total DECIMAL(12, 2) NOT NULL,
	refunded DECIMAL(12, 2) DEFAULT 0 NOT NULL
);

-- This runs at each start, and leaves what was refunded as it is.
MERGE INTO customer_order (number, customer, goods, total) VALUES
	('A-17', 'customer-1', 'Four cups', 50.00),
	('B-52', 'customer-1', 'An office chair', 320.00),
	('C-80', 'customer-1', 'A standing desk', 1250.00),
	('D-33', 'customer-2', 'A lamp', 45.00);

CREATE TABLE IF NOT EXISTS payment (
	id BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
	order_number VARCHAR NOT NULL REFERENCES customer_order,
	amount DECIMAL(12, 2) NOT NULL CHECK (amount > 0),
	paid_at TIMESTAMP WITH TIME ZONE DEFAULT CURRENT_TIMESTAMP NOT NULL
);

CREATE TABLE IF NOT EXISTS conversation_line (
	id BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
	customer VARCHAR NOT NULL,
	speaker VARCHAR NOT NULL,
	text VARCHAR NOT NULL
);

CREATE TABLE IF NOT EXISTS chat_memory (
	customer VARCHAR PRIMARY KEY,
	messages VARCHAR NOT NULL
);
