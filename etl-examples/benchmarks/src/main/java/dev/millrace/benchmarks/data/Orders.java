package dev.millrace.benchmarks.data;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;

/** Makes up orders. An order depends on its id alone, so every file that has the id has the same order. */
public final class Orders {
    private static final long SEED = 0x5EED_0DD5L;
    private static final LocalDate FIRST_DAY = LocalDate.of(2023, 1, 1);
    private static final List<String> REGIONS = words(
            "Baltic Bavaria Catalonia Flanders Karelia Lapland Moravia Normandy Piedmont Saxony Siberia Silesia Tyrol Ural Volga Wales");
    private static final List<Names> NAMES = List.of(
            new Names(
                    words("Анна Борис Вера Глеб Дарья Егор Жанна Захар Ирина Кирилл Людмила Семён"),
                    "АВГДЕИКЛМНОПРСТЭЮЯ",
                    words("Белых Бондарь Гончар Долгих Коваль Кравец Мельник Седых Ткач Черных Шевчук Щерба")),
            new Names(
                    words("Ada Bruno Chloe Dennis Edith Felix Grace Hugo Irene Jonas Karen Lucas"),
                    "ABCDEFGHJKLMNPRSTV",
                    words("Abbott Becker Carver D'Arcy Ellis Fischer Garcia Hansen Ibsen Jensen Keller Lang")));
    private static final List<String> REMARKS = words(
            "ring twice pallet returns keep dry ask for the porter gate code split shipment no substitutes collect on Friday sample enclosed");

    private record Names(List<String> given, String initials, List<String> family) {}

    private Orders() {}

    /** The orders from one id to another, both included. */
    public static Iterable<Order> between(long first, long last) {
        return () ->
                LongStream.rangeClosed(first, last).mapToObj(Orders::withId).iterator();
    }

    private static Order withId(long id) {
        SplittableRandom random = new SplittableRandom(SEED + id);
        LocalDate day = FIRST_DAY.plusDays(random.nextInt(3 * 365));
        return new Order(
                id,
                day,
                day.atStartOfDay().plusSeconds(random.nextInt(86_400)),
                oneOf(REGIONS, random),
                customer(random),
                "ART-" + random.nextInt(100_000, 200_000),
                random.nextInt(1, 101),
                BigDecimal.valueOf(random.nextInt(1, 1_000_000), 2),
                random.nextBoolean(),
                random.nextInt(100) < 30 ? null : note(random));
    }

    private static String customer(SplittableRandom random) {
        Names names = oneOf(NAMES, random);
        String given = oneOf(names.given(), random) + " "
                + names.initials().charAt(random.nextInt(names.initials().length())) + ".";
        String family = oneOf(names.family(), random);
        int percentile = random.nextInt(100);
        if (percentile < 10) {
            return family + ", " + given;
        }
        return given + " " + (percentile < 15 ? '"' + family + '"' : family);
    }

    /** Nearly every note is unique, so a workbook's shared strings outgrow a small heap. */
    private static String note(SplittableRandom random) {
        StringBuilder note = new StringBuilder("no. ").append(random.nextInt(10_000_000));
        for (int words = random.nextInt(2, 9); words > 0; words--) {
            note.append(' ').append(oneOf(REMARKS, random));
        }
        return note.toString();
    }

    private static <T> T oneOf(List<T> choices, SplittableRandom random) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static List<String> words(String text) {
        return List.of(text.split(" "));
    }
}
