package dev.millrace.extract.excel;

import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Rows and texts as various programs write them, now and then with something rare or wrong. */
final class OddXml {
    static final int TEXTS = 6;

    private final Random random;
    private final int rarity;

    OddXml(Random random) {
        this.random = random;
        this.rarity = 10 << random.nextInt(8);
    }

    String rows() {
        return several(1 + random.nextInt(6), i -> row(i + 1));
    }

    String texts() {
        return several(TEXTS, i -> element("si", "", rich()));
    }

    private String row(int number) {
        String attributes = or(any(" r=\"" + number + "\"", ""), " r='1'| r=\"\"| r=\"x\"| r=\"-1\"| r=\"99999999999\"")
                + any("", " spans=\"1:3\" ac:dyDescent=\"0.25\"", " hidden=\"false\" outlineLevel=\"0\"", " hidden='1'")
                + any("", "", " s=\"1\" customFormat=\"true\"", " ht=\"12.8\"")
                + or("", " outlineLevel='2'| ac:hidden='1'| no:a='1'| a='1' a='2'| a='<'|a='1'| xmlns='u'| a='&b;'");
        return element("row", attributes, several(random.nextInt(5), i -> cell((char) ('A' + i) + "" + number)));
    }

    private String cell(String address) {
        String start = or(any(address, address, address, null), "A1|B9|$C$3|c2|7|D||1A|XFE1|AAAAAAA1|A9999999999");
        start = (start == null ? "" : " r=\"" + start + "\"")
                + or(any("", " s=\"0\"", " s=\"1\""), " s=\"\"| s=\"7\"| s=\"x\"| s=\"4294967297\"| s = '1'");
        String formula = any("", "", "", element("f", "", characters()), "<f t=\"shared\" si=\"0\"/>");
        return switch (random.nextInt(9)) {
            case 0, 1 -> element("c", start + " t=\"s\"", value(or("" + random.nextInt(TEXTS), "6|1.0|-0|-1| 1|x|")));
            case 2 -> element("c", start + " t=\"b\"", value(or(any("0", "1"), "01|2|-1|true|1.|")));
            case 3 -> element("c", start + " t=\"inlineStr\"", element("is", "", rich()));
            case 4 -> element("c", start + any(" t=\"str\"", " t='e'", " t=\"d\""), formula + value(characters()));
            case 5 -> element("c", start, formula);
            default ->
                element("c", start + or(any("", " t=\"n\""), " t=\"e\"| t=\"<\"| t=\"\"\""), formula + value(number()));
        };
    }

    private String value(String text) {
        return element("v", "", text);
    }

    private String number() {
        String usual =
                any("" + random.nextInt(), "" + random.nextDouble() * 50_000, "" + -random.nextDouble(), "2.5E-3");
        return or(usual, "-0|-|.5|5.|1.2.3|+1| 1 |NaN|1e999|9007199254740993|12345678901234567890|0.30000000000000004");
    }

    private String rich() {
        String look = any("", "<rPr><b/><rFont val=\"明朝\"/></rPr>", "<rPr><vertAlign val=\"superscript\"/></rPr>");
        String runs =
                several(random.nextInt(3), i -> element("r", "", or(look, "<rPr><Choice/><b>x</b></rPr>") + text()));
        return any(text(), text(), runs, text() + runs)
                + any("", "", element("rPh", " sb=\"0\"", text()) + "<phoneticPr fontId=\"1\"/>");
    }

    private String text() {
        return element("t", any("", " xml:space=\"preserve\""), characters());
    }

    private String characters() {
        return several(
                random.nextInt(4),
                i -> or(
                        any(
                                "tea",
                                "чай",
                                "😀",
                                " ",
                                "\r\n",
                                "\r",
                                "\t",
                                "&amp;",
                                "&lt;>",
                                "&#13;",
                                "&#x1F600;",
                                "_x000D_"),
                        "]]>|]]&gt;|&|&nbsp;|&#0;|&#;|&#X41;|&#xD800;|&#xFFFE;|&#x110000;|\uFFFD|\uFFFF|\1|\0|\177|\u0085"
                                + "|<![CDATA[<]]>|<b>x</b>|&quot;&apos;"));
    }

    private String element(String name, String attributes, String content) {
        String whole = content.isEmpty() && random.nextBoolean()
                ? "<" + name + attributes + any("/>", " />")
                : "<" + name + attributes + ">" + content + or("</" + name + ">", "</" + name + " >|</c>|");
        return whole + or("", "\n  |\r\n|x|<!-- -->|<?a?>|<extLst/>|<Fallback/>|" + whole.replace('|', ' '));
    }

    private String or(String usual, String rare) {
        return random.nextInt(rarity) == 0 ? any(rare.split("\\|", -1)) : usual;
    }

    private String any(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private static String several(int count, IntFunction<String> one) {
        return IntStream.range(0, count).mapToObj(one).collect(Collectors.joining());
    }
}
