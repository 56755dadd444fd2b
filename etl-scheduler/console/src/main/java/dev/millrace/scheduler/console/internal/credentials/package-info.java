/** Makes and checks passwords' hashes and random keys. */
@NullMarked
package dev.millrace.scheduler.console.internal.credentials;

import org.jspecify.annotations.NullMarked;
