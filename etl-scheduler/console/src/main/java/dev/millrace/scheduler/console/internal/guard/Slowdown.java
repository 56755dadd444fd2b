package dev.millrace.scheduler.console.internal.guard;

import dev.millrace.scheduler.console.internal.credentials.Keys;
import dev.millrace.scheduler.console.internal.web.Refusal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Makes a name or an address wait after failures. A try counts as failed from its start, so parallel ones gain nothing. */
final class Slowdown {
    private static final int FREE_BY_NAME = 5;
    private static final int FREE_BY_ADDRESS = 20;
    private static final int MOST_KEYS = 10_000;
    private static final Duration MEMORY = Duration.ofHours(1);
    private static final long FIRST_WAIT_SECONDS = 5;
    private static final long LONGEST_WAIT_SECONDS = 900;

    private final Map<String, List<Instant>> byName = new LinkedHashMap<>(16, 0.75f, true);
    private final Map<String, List<Instant>> byAddress = new LinkedHashMap<>(16, 0.75f, true);

    /** Counts a try, or refuses it. */
    synchronized void begin(String name, String address, Instant now) {
        long seconds = Math.max(
                secondsLeft(byName.get(Keys.digest(name)), FREE_BY_NAME, now),
                secondsLeft(byAddress.get(network(address)), FREE_BY_ADDRESS, now));
        if (seconds > 0) {
            throw new Refusal(
                    429,
                    "Too many tries have failed. Try again in " + seconds + " seconds.",
                    Map.of("Retry-After", Long.toString(seconds)));
        }
        count(byName, Keys.digest(name), now);
        count(byAddress, network(address), now);
    }

    /** The address keeps its other failures, or one good account would pay for guesses at the rest. */
    synchronized void succeeded(String name, String address, Instant begun) {
        byName.remove(Keys.digest(name));
        Optional.ofNullable(byAddress.get(network(address))).ifPresent(failures -> failures.remove(begun));
    }

    private static long secondsLeft(@Nullable List<Instant> failures, int free, Instant now) {
        if (failures == null) {
            return 0;
        }
        failures.removeIf(at -> at.plus(MEMORY).isBefore(now));
        if (failures.size() < free) {
            return 0;
        }
        long wait = Math.min(LONGEST_WAIT_SECONDS, FIRST_WAIT_SECONDS << Math.min(failures.size() - free, 10));
        Duration left = Duration.between(now, failures.get(failures.size() - 1).plusSeconds(wait));
        return left.plusSeconds(1).minusNanos(1).toSeconds();
    }

    private static void count(Map<String, List<Instant>> failures, String key, Instant now) {
        failures.computeIfAbsent(key, unused -> new ArrayList<>()).add(now);
        if (failures.size() > MOST_KEYS) {
            failures.remove(failures.keySet().iterator().next());
        }
    }

    /** One machine can have a whole /64 of IPv6. */
    private static String network(String address) {
        return address.replaceFirst("^((?:\\p{XDigit}+:){4}).*", "$1");
    }
}
