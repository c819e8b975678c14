"""Seeded tasks whose right answers are known, since each text is written from its answer."""

from datetime import date, timedelta
from random import Random

from harness.task import Task

# Well below the number of different texts of any kind.
MAX_TASKS = 5000

FIRST_NAMES = "Anna Ben Carla David Elena Farid Grace Hugo Irene Jonas Kate Liam Maya Noah Olga Pablo Rosa Sam".split()
LAST_NAMES = "Adams Berg Costa Diaz Evans Fischer Garcia Hill Ito Jones Khan Lopez Meyer Novak Park Rossi".split()
CITIES = "Oslo Lima Cairo Dublin Madrid Tokyo Boston Vienna Lisbon Sydney Prague Nairobi Toronto Athens".split()
MONTHS = "January February March April May June July August September October November December".split()
NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split()
GOODS = "lamp desk kettle printer jacket camera bicycle mirror sofa tent".split()

PERSON_TEXTS = [
    "{name}, {age}, lives in {city}.",
    "Our new colleague in {city} is {name}, who just turned {age}.",
    "At {age}, {name} has left {other} and now lives in {city}.",
    "I'm {name} from {city}, a teacher, and {age} years old.",
]
BOOKING_TEXTS = [
    "{name} from {city} arrives on {arrival} and stays {nights} nights in room {room}.",
    "Room {room} is booked for {nights} nights from {arrival}. The guest is {name} of {city}.",
    "On {arrival} we expect {name}, who lives in {city}, for {nights} nights. Prepare room {room}.",
]
SCORE_TEXTS = ["{player} scored {points} points.", "{player} got {points}.", "{points} points went to {player}."]
TOPIC_TEXTS = {
    "BILLING": [
        "I was charged twice for the {good}.",
        "The invoice for my {good} shows the wrong amount.",
        "Please refund the extra fee that I paid for the {good}.",
    ],
    "DELIVERY": [
        "My {good} has still not arrived.",
        "The courier left the {good} at the wrong address.",
        "When will you ship my {good}?",
    ],
    "LOGIN": [
        "I forgot my password, and want to order a {good}.",
        "I cannot sign in to look at the {good}.",
        "Your site rejects my user name when I try to review the {good}.",
    ],
}
CONTACT_TEXTS = [
    "For questions about the {good}, call {name} on {phone}.",
    "{name} sells a {good} in {city}. Phone: {phone}.",
    "Ring {phone} and ask for {name} if you want the {good}.",
]
NO_CONTACT_TEXTS = [
    "The {good} is sold out in {city}.",
    "Our shop in {city} has a new {good} in the window.",
    "A {good} was found at the station in {city}.",
]


def full_name(random: Random) -> str:
    return f"{random.choice(FIRST_NAMES)} {random.choice(LAST_NAMES)}"


def person(random: Random) -> tuple[str, object]:
    city, other = random.sample(CITIES, 2)
    answer = {"name": full_name(random), "age": random.randint(19, 79), "city": city}
    return random.choice(PERSON_TEXTS).format(other=other, **answer), answer


def booking(random: Random) -> tuple[str, object]:
    guest = {"name": full_name(random), "city": random.choice(CITIES)}
    day = date(2025, 1, 1) + timedelta(days=random.randrange(730))
    month = MONTHS[day.month - 1]
    nights = random.randint(2, 12)
    room = f"{random.choice('ABCDEF')}{random.randint(10, 99)}"
    text = random.choice(BOOKING_TEXTS).format(
        arrival=random.choice([f"{day.day} {month} {day.year}", f"{month} {day.day}, {day.year}"]),
        nights=random.choice([nights, NUMBERS[nights]]),
        room=room,
        **guest,
    )
    return text, {"guest": guest, "arrival": day.isoformat(), "nights": nights, "room": room}


def scores(random: Random) -> tuple[str, object]:
    players = random.sample(FIRST_NAMES, random.randint(2, 3))
    answer = [{"player": player, "points": random.randint(2, 40)} for player in players]
    return " ".join(random.choice(SCORE_TEXTS).format(**score) for score in answer), answer


def topic(random: Random) -> tuple[str, object]:
    answer = random.choice(list(TOPIC_TEXTS))
    text = random.choice(TOPIC_TEXTS[answer]).format(good=random.choice(GOODS))
    return f"{text} Regards, {full_name(random)}.", answer


def contact(random: Random) -> tuple[str, object]:
    scene = {"good": random.choice(GOODS), "city": random.choice(CITIES)}
    if random.random() < 0.4:
        return random.choice(NO_CONTACT_TEXTS).format(**scene), None
    answer = {"name": full_name(random), "phone": f"555-01{random.randrange(100):02}"}
    return random.choice(CONTACT_TEXTS).format(**scene, **answer), answer


KINDS = {
    "flat": ("Extract the person from this text.", person),
    "nested": ("Extract the hotel booking from this text.", booking),
    "list": ("Extract each player's score from this text.", scores),
    "enum": ("Classify the topic of this customer message.", topic),
    "optional": ("Extract the person to phone from this text, if it names one.", contact),
}


def generate(seed: int, count: int) -> list[Task]:
    """The kinds take turns, so a shorter run is the start of a longer one. No two prompts are the same."""
    random = Random(seed)
    tasks: dict[str, Task] = {}
    while len(tasks) < count:
        kind = list(KINDS)[len(tasks) % len(KINDS)]
        instruction, write = KINDS[kind]
        text, answer = write(random)
        prompt = f"{instruction}\n\nText: {text}"
        tasks.setdefault(prompt, Task(len(tasks), kind, prompt, answer))
    return list(tasks.values())
