package dev.millrace.scheduler.time;

import dev.millrace.data.ModelException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Optional;

/** Holds a user's timetable to its contract, since a wrong answer would run an interval twice, or for ever. */
record CheckedTimetable(Timetable own) implements Timetable {
    @Override
    public Optional<Interval> firstFrom(Instant from, ZoneId zone) {
        return notBefore(from, own.firstFrom(from, zone));
    }

    @Override
    public Optional<Interval> resumeAt(Instant end, ZoneId zone) {
        return notBefore(end, own.resumeAt(end, zone));
    }

    @Override
    public Optional<Interval> lastUpTo(Instant at, ZoneId zone) {
        Optional<Interval> answer = own.lastUpTo(at, zone);
        if (answer.isPresent() && answer.get().end().isAfter(at)) {
            throw wrong("ends at or before " + at, answer.get());
        }
        return answer;
    }

    static Optional<Interval> notBefore(Instant from, Optional<Interval> answer) {
        if (answer.isPresent() && answer.get().start().isBefore(from)) {
            throw wrong("starts at or after " + from, answer.get());
        }
        return answer;
    }

    private static ModelException wrong(String asked, Interval answer) {
        return new ModelException("The timetable was asked for an interval that " + asked + ", but gave " + answer
                + ". It must give one that does, or none.");
    }
}
