package dev.millrace.spi;

/**
 * Work that {@linkplain Step#needsParts looks at each part alone}, in the words with which it is refused.
 *
 * @param name starts a sentence, such as {@code The rule "unique(id)"}
 * @param remedy how to make it span the run, such as {@code add perRun()}
 */
public record PerPart(String name, String remedy) {}
