import { CLASS_TIE } from '../../../model/answer';
import { marksList, MONTHS, ONE_STEP, PATTERNS, POWERS, timeUnitsList } from '../patterns';
import type { Language } from './language';

export const PYTHON_HELPERS: Language['helpers'] = {
  missing: `def missing(value):
    """A missing value is NaN, which is on neither side of a cut."""
    return value != value`,

  reached: `def reached(row):
    """Each leaf that the row reaches, with the share of it that gets there."""
    leaves = []
    pending = [[1.0, node_0]]
    while pending:
        share, step = pending.pop()
        if callable(step):
            pending += [[share * part, child] for part, child in reversed(step(row))]
        else:
            leaves.append([share, step])
    return leaves`,

  blend: `def blend(row):
    leaves = reached(row)
    totals = [0.0] * len(LEAVES[leaves[0][1]])
    for share, leaf in leaves:
        totals = [total + share * value for total, value in zip(totals, LEAVES[leaf])]
    return totals`,

  foremost: `def foremost(row):
    """The leaf that gets most of the row."""
    leaves = reached(row)
    return leaves[largest([share for share, _ in leaves])][1]`,

  added: `def added(row, base, divisor):
    totals = [0.0] * len(base)
    for tree, first in TREES:
        for output, value in enumerate(tree(row), first):
            totals[output] += value
    return [start + total / divisor for start, total in zip(base, totals)]`,

  logistic: `def logistic(margins):
    second = 1 / (1 + math.exp(min(-margins[0], 709)))
    return [1 - second, second]`,

  softmax: `def softmax(margins):
    powers = [math.exp(margin - max(margins)) for margin in margins]
    return [power / sum(powers) for power in powers]`,

  exponential: `def exponential(margins):
    return [math.exp(margin) for margin in margins]`,

  largest: `def largest(values):
    """Where the largest is; the first of those that tie."""
    best = 0
    for index, value in enumerate(values):
        if value > values[best] + ${CLASS_TIE}:
            best = index
    return best`,

  read: `def read(row):
    cells = {}
    for name, reader in COLUMNS:
        try:
            cells[name] = reader(row[name])
        except ValueError as error:
            raise ValueError(f"Cannot read {row[name]!r} in the column {name!r}: {error}.") from None
    return cells`,

  tidy: String.raw`def tidy(value):
    """A cell as text without its padding, whatever type it came in."""
    if not isinstance(value, str):
        return "" if str(value) in ("None", "nan", "NaN", "NaT", "<NA>") else re.sub(r"\.0$", "", str(value))
    text = unicodedata.normalize("NFC", value.replace("\xa0", " ").strip().strip(" \0\u200b\ufeff"))
    return re.sub(r"^(?:${PATTERNS.guard})$", r"\1\2", text)`,

  MISSING: `MISSING = ${marksList('    ')}`,

  labels: `def labels(table, other):
    """Each line of the table is a label, and then its spellings in lower case."""
    meanings = {spelling: line[0] for line in table for spelling in line[1:]}

    def reader(value):
        key = tidy(value).lower().rstrip(".")
        if key not in meanings and re.fullmatch(r"${PATTERNS.numeral}", key, re.A):
            key = float(key)
        meaning = meanings.get(key, math.nan if key in MISSING else other)
        if meaning is None:
            raise ValueError("it is not written as in training")
        return meaning

    return reader`,

  exactly: `def exactly(table, otherwise):
    """Spellings whose letter case or digits matter."""
    meanings = {spelling: line[0] for line in table for spelling in line[1:]}
    return lambda value: meanings[tidy(value)] if tidy(value) in meanings else otherwise(value)`,

  textual: `def textual(numbers, otherwise):
    def reader(value):
        if not isinstance(value, str) and tidy(value) and value in numbers:
            raise ValueError("several labels are this number, so read the column as text")
        return otherwise(value)

    return reader`,

  nonnull: `def nonnull(reason, otherwise):
    def reader(value):
        if not isinstance(value, str) and not tidy(value):
            raise ValueError(reason)
        return otherwise(value)

    return reader`,

  amount: `def amount(parse, *marks):
    """Reads numbers or dates. The marks mean missing, as the usual ones do."""

    def reader(value):
        text = tidy(value)
        found = math.nan if text.lower() in MISSING or text.lower() in marks else parse(text)
        return math.nan if found in marks else found

    return reader`,

  ungrouped: String.raw`def ungrouped(otherwise):
    def reader(value):
        if not isinstance(value, str) and re.fullmatch(r"-?[1-9]\d?\d?\.\d{3}", str(value)):
            raise ValueError("its point may have separated thousands, so read the column as text")
        return otherwise(value)

    return reader`,

  number: `def number(text):
    if not re.fullmatch(r"${PATTERNS.numeral}|[-+]?inf(inity)?", text, re.I | re.A):
        raise ValueError("it is not a number as training wrote them")
    return float(text)`,

  separated: String.raw`def separated(parse, thousands, decimal):
    """Takes 1,234.5 or 1.234,5, and (5) for -5."""

    def parser(text):
        text = re.sub(r"^\((.*)\)$", r"-\1", text)
        if thousands and re.fullmatch(rf"[-+]?[1-9]\d?\d?([{thousands}]\d\d\d)+([{decimal}]\d*)?", text):
            text = re.sub(f"[{thousands}]", "", text)
        return parse(text.replace(decimal, "."))

    return parser`,

  abbreviated: String.raw`def abbreviated(parse):
    powers = ${JSON.stringify(POWERS)}
    return lambda text: parse(re.sub(r"(?<=\d)[a-zA-Z]+$", lambda end: powers.get(end[0], end[0]), text))`,

  unit: String.raw`def unit(parse, spellings, least):
    """Drops the unit. Without it, a number below the least may be on another scale."""
    any_spelling = "|".join(map(re.escape, spellings))

    def parser(text):
        bare = re.sub(rf"^([-+(]?)(?:{any_spelling}) ?| ?(?:{any_spelling})(\)?)$", r"\1\2", text, count=1)
        found = parse(bare)
        if bare == text and 0 < abs(found) < least:
            raise ValueError(f"without {spellings[0]} its scale is in doubt")
        return found

    return parser`,

  bounded: `def bounded(parse):
    """Takes <5 for the number just below 5, >5 for the one just above, and 5+ for 5."""

    def parser(text):
        sign, limit = re.fullmatch(r"${PATTERNS.bound}", text, re.S).groups()
        found, side = parse(limit), {"<": -1, ">": 1}.get(sign)
        return found + side * (abs(found) * ${ONE_STEP} + 5e-324) if side else found

    return parser`,

  clock: `def clock(first_unit):
    """Reads a time as seconds. In 5:30, the 5 has this many seconds each."""

    def parser(text):
        match = re.fullmatch(r"${PATTERNS.clock}", text.lower())
        first, second, third, fraction, half = match.groups("") if match else [""] * 5
        scale = 3600 if third else first_unit
        if not (second or half) or half and (int(first) > 12 or first_unit == 60) or fraction and not third and scale > 60:
            raise ValueError("it is not a time as training wrote them")
        whole = int(first) % 12 + 12 * (half == "p") if half else int(first)
        return float(f"{whole * scale + int(second or 0) * scale // 60 + int(third or 0)}{fraction}")

    return parser`,

  duration: `TIME_UNITS = ${timeUnitsList('    ')}


def duration(text):
    """Reads 1h 30m, or 2 days 04:00:00, as seconds."""
    total, rest = 0.0, text.lower()
    while part := re.match(r"${PATTERNS.durationPart}", rest):
        seconds = [seconds for pattern, seconds in TIME_UNITS if re.match(pattern, part[2])]
        if not seconds:
            raise ValueError("its unit of time is unknown")
        total, rest = total + float(part[1]) * seconds[0], rest[part.end():]
    return total + (0 if rest == "" or text == "0" else clock(3600)(rest))`,

  moment: `def moment(text):
    """Milliseconds since 1970."""
    return (datetime.fromisoformat(text) - datetime(1970, 1, 1)) // timedelta(milliseconds=1)`,

  dates: String.raw`def dates(order, first_year):
    """Reads a date as milliseconds since 1970 in UTC. The order and the year settle one such as 01/02/03."""
    months = "${MONTHS}".split()
    day_pattern = r"${PATTERNS.day}"
    time_pattern = r"${PATTERNS.time}"

    def parser(text):
        text = re.sub(r"^(\d\d)/((?:19|20)\d\d)$", r"\2/\1/1", text)  # A month is its first day.
        text = re.sub(r"^(?=[A-Za-z]+-\d\d$)", "1-", text)
        match = re.fullmatch(f"{day_pattern}(?:{time_pattern})?", text.lower(), re.I)
        if not match:
            raise ValueError("it is not a date as training wrote them")
        a, b, c, hours, minutes, seconds, half, sign, zone_hours, zone_minutes = match.groups("")
        way = "mdy" if a.isalpha() else "ymd" if len(a) == 4 else "dmy" if b.isalpha() else order
        year, month, day = {"ymd": (a, b, c), "dmy": (c, b, a), "mdy": (c, a, b)}.get(way, ("", "", ""))
        if not re.fullmatch(r"\d\d|[1-9]\d{3}", year) or int(hours or 0) > (12 if half else 24):
            raise ValueError("it is not a date as training wrote them")
        year = first_year + (int(year) - first_year) % 100 if len(year) == 2 else int(year)
        month = next((at + 1 for at, name in enumerate(months) if name.startswith(month)), month)
        hours = int(hours) % 12 + 12 * (half == "pm") if half else int(hours or 0)
        zone = int(sign + "1") * (int(zone_hours or 0) * 60 + int(zone_minutes or 0))
        days = (datetime(year, int(month), int(day)) - datetime(1970, 1, 1)).days
        return ((days * 24 + hours) * 60 + int(minutes or 0) - zone) * 60000 + int(float(seconds or 0) * 1000 + 0.5)

    return parser`,
};
