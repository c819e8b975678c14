package io.github.jsonguardrail.sample.desk;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import org.springframework.transaction.annotation.Transactional;

/**
 * The customers' orders, and what was paid back for them.
 */
@Repository
class Ledger {

	private final JdbcClient database;

	Ledger(JdbcClient database) {
		this.database = database;
	}

	List<Order> ordersOf(String customer) {
		return this.database.sql("SELECT * FROM customer_order WHERE customer = ? ORDER BY number")
			.param(customer)
			.query(Order.class)
			.list();
	}

	Optional<Order> find(String customer, String number) {
		return this.database.sql("SELECT * FROM customer_order WHERE customer = ? AND number = ?")
			.params(customer, number)
			.query(Order.class)
			.optional();
	}

	/**
	 * Pays a refund if the order covers it, and returns whether it did. One statement
	 * checks and books it, so two refunds at the same moment cannot exceed the total.
	 */
	@Transactional
	boolean pay(String customer, Refund refund) {
		int booked = this.database.sql("""
				UPDATE customer_order SET refunded = refunded + :amount
				WHERE customer = :customer AND number = :order AND refunded + :amount <= total""")
			.param("customer", customer)
			.param("order", refund.order())
			.param("amount", refund.amount())
			.update();
		if (booked == 0) {
			return false;
		}
		this.database.sql("INSERT INTO payment (order_number, amount) VALUES (?, ?)")
			.params(refund.order(), refund.amount())
			.update();
		return true;
	}

	/** Returns all payments, newest first. */
	List<Payment> payments() {
		return this.database.sql("SELECT * FROM payment ORDER BY id DESC").query(Payment.class).list();
	}

	record Order(String number, String goods, BigDecimal total, BigDecimal refunded) {

		BigDecimal left() {
			return this.total.subtract(this.refunded);
		}

	}

	record Payment(String orderNumber, BigDecimal amount, Instant paidAt) {
	}

}
