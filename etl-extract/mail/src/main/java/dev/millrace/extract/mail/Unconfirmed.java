package dev.millrace.extract.mail;

import dev.millrace.data.MillraceException;

/** A message was handed over and no answer came, so it may be on its way. */
final class Unconfirmed extends MillraceException {
    Unconfirmed(String message) {
        super(message);
    }
}
