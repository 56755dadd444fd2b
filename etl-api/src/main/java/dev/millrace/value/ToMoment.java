package dev.millrace.value;

import dev.millrace.data.DataType;
import dev.millrace.data.Names;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** Into a date, a time or a date-time. */
final class ToMoment implements Conversion {
    /** Below this, in 1927, a number is likelier a year, a count or a duration than a day. */
    private static final int LEAST_SERIAL = 10_000;

    private final DataType type;
    private final DateSpelling spelling;
    private final Convention convention;
    private final ZoneId zone;
    private final @Nullable UnixTime unixTime;
    private Cell.DateSystem system = Cell.DateSystem.FROM_1900;

    ToMoment(Column column) {
        type = column.type();
        spelling = new DateSpelling(column);
        convention = spelling.convention();
        zone = column.get(ValueAnnotations.ZONE).normalized();
        unixTime =
                column.find(ValueAnnotations.PATTERN).flatMap(UnixTime::named).orElse(null);
    }

    @Override
    public boolean wantsEvidence() {
        return type != DataType.TIME && !convention.isSettled();
    }

    @Override
    public void observe(String text) {
        convention.observe(spelling.read(text), text);
    }

    @Override
    public Object apply(Object value) {
        if (type.javaType().isInstance(value)) {
            return value;
        } else if (value instanceof Cell.Dated cell && cell.serial() >= LEAST_SERIAL && unixTime == null) {
            if (type == DataType.DATE) {
                return cell.value().toLocalDate();
            } else if (type == DataType.DATE_TIME) {
                return cell.value();
            }
        }
        Moment moment = moment(value);
        if (moment == null) {
            throw mismatch(value);
        }
        LocalDate date = moment.date();
        LocalTime time = moment.time();
        ZoneOffset offset = moment.offset();
        if (type == DataType.TIME) {
            if (time == null || offset != null) {
                throw mismatch(value);
            }
            return time;
        } else if (date == null) {
            throw mismatch(value);
        } else if (type == DataType.DATE) {
            return date;
        }
        LocalDateTime local = date.atTime(time == null ? LocalTime.MIDNIGHT : time);
        if (type == DataType.DATE_TIME) {
            return offset == null ? local : inZone(local.atOffset(offset), value);
        } else if (offset != null) {
            return local.atOffset(offset);
        } else if (time == null) {
            return date.atStartOfDay(zone).toOffsetDateTime();
        } else if (zone.getRules().getValidOffsets(local).isEmpty()) {
            throw BadValueException.of(value, "does not exist in " + zone + ", whose clocks skipped that time");
        }
        return local.atZone(zone).toOffsetDateTime();
    }

    private @Nullable Moment moment(Object value) {
        if (unixTime != null && UnixTime.isCount(value)) {
            return unixTime.read(value, zone);
        }
        return value instanceof String text ? read(text) : stored(value);
    }

    private LocalDateTime inZone(OffsetDateTime time, Object raw) {
        try {
            return time.atZoneSameInstant(zone).toLocalDateTime();
        } catch (DateTimeException e) {
            throw BadValueException.of(raw, "is beyond the range of a date-time");
        }
    }

    private @Nullable Moment read(String text) {
        Moment plain = spelling.plain(text);
        if (plain != null) {
            return plain;
        } else if (text.length() == 5 && spelling.pattern() == null && PlainNumbers.whole(text) >= LEAST_SERIAL) {
            return Moment.of(Cell.Dated.ofSerial((double) PlainNumbers.whole(text), system));
        }
        Readings<Moment> readings = spelling.read(text);
        if (readings.isNone()) {
            return null;
        }
        return type == DataType.TIME && readings.first() != null ? readings.first() : convention.choose(readings, text);
    }

    private @Nullable Moment stored(Object value) {
        if (value instanceof Cell.Numeric cell) {
            DatePattern pattern = spelling.pattern();
            double serial = cell.value();
            system = cell.dates();
            if (pattern != null && pattern.isAllDigits()) {
                return pattern.read(Cells.text(cell));
            } else if (serial >= LEAST_SERIAL || (type == DataType.TIME && serial >= 0 && serial < 1)) {
                Cell dated = Cell.Dated.ofSerial(serial, system);
                return dated instanceof Cell.Dated ? stored(dated) : read(Cells.text(cell));
            }
            return null;
        } else if (type == DataType.TIME && value instanceof Cell.Dated cell) {
            // A duration of 25:00 is not one o'clock.
            boolean duration = cell.serial() >= 1 && cell.serial() < LEAST_SERIAL;
            return duration ? null : new Moment(null, cell.value().toLocalTime(), null);
        }
        return value instanceof Number ? read(Cells.text(value)) : Moment.of(value);
    }

    private BadValueException mismatch(Object raw) {
        DatePattern pattern = spelling.pattern();
        String noun = type == DataType.DATE ? "a date" : type == DataType.TIME ? "a time" : "a date-time";
        return BadValueException.of(
                raw, "is not " + noun + (pattern == null ? "" : " in the pattern " + Names.quote(pattern.toString())));
    }
}
