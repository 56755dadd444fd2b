package dev.millrace.extract.excel.internal.xlsx;

import dev.millrace.extract.excel.internal.cells.MarkedText;
import dev.millrace.extract.excel.internal.pack.PlainXml;
import org.jspecify.annotations.Nullable;

/** What {@link RichText} gives, for the texts that {@link PlainXml} can read. */
final class PlainRichText {
    private final PlainXml xml;
    private final byte[] item;
    private final byte[] text;
    private final byte[] run;
    private final byte[] runLook;
    private final byte[] alignment;
    private final byte[] phonetic;
    private final byte[] phoneticLook;
    private final MarkedText whole = new MarkedText();
    private @Nullable Object last;

    /** @param item the name of the element that holds one text */
    PlainRichText(PlainXml xml, String item) {
        this.xml = xml;
        this.item = xml.name(item);
        text = xml.name("t");
        run = xml.name("r");
        runLook = xml.name("rPr");
        alignment = xml.name("vertAlign");
        phonetic = xml.name("rPh");
        phoneticLook = xml.name("phoneticPr");
    }

    /** Takes the next text of a table of them; null if the rest is left to the cursor. */
    @Nullable
    Object next() {
        return xml.take(this::readItem) ? last : null;
    }

    private boolean readItem() {
        last = enter() ? read() : null;
        return last != null;
    }

    boolean enter() {
        return xml.enter(item);
    }

    /** Leaves the text just entered; null if it is not plain. */
    @Nullable
    Object read() {
        String first = xml.enter(text) ? xml.text(text) : "";
        if (first == null) {
            return null;
        }
        first = RichText.unescaped(first);
        return xml.leave(item) ? first : withRuns(first);
    }

    private @Nullable Object withRuns(String first) {
        whole.clear();
        whole.append(first, false);
        while (xml.enter(run)) {
            if (!readRun()) {
                return null;
            }
        }
        while (xml.enter(phonetic)) {
            if (!xml.enter(text) || xml.text(text) == null || !xml.leave(phonetic)) {
                return null;
            }
        }
        return (!xml.enter(phoneticLook) || xml.leave(phoneticLook)) && xml.leave(item) ? whole.value() : null;
    }

    private boolean readRun() {
        boolean superscript = false;
        if (xml.enter(runLook)) {
            while (!xml.leave(runLook)) {
                boolean aligned = xml.enter(alignment);
                superscript = aligned ? "superscript".equals(PlainValues.text(xml, PlainValues.VAL)) : superscript;
                if (!(aligned ? xml.leave(alignment) : xml.skipChild())) {
                    return false;
                }
            }
        }
        String written = xml.enter(text) ? xml.text(text) : null;
        if (written == null) {
            return false;
        }
        whole.append(RichText.unescaped(written), superscript);
        return xml.leave(run);
    }
}
