package dev.millrace.scheduler.time;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Optional;
import java.util.function.Predicate;

/** Fires at one local time on some days, and meets clock changes as cron does. */
record ChosenDays(LocalTime time, Predicate<LocalDate> chosen) implements Firings {
    private static final int YEARS_AHEAD = 10;

    @Override
    public Optional<Instant> firingFrom(Instant from, ZoneId zone) {
        // A clock change may have moved yesterday's firing past midnight.
        LocalDate first = LocalDate.ofInstant(from, zone).minusDays(1);
        LocalDate limit = first.plusYears(YEARS_AHEAD);
        for (LocalDate day = first; day.isBefore(limit); day = day.plusDays(1)) {
            Instant firing =
                    ZonedDateTime.of(day, time, zone).withLaterOffsetAtOverlap().toInstant();
            if (!firing.isBefore(from) && chosen.test(day)) {
                return Optional.of(firing);
            }
        }
        return Optional.empty();
    }
}
