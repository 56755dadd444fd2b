/** Speaks LDAP through JNDI. */
@NullMarked
package dev.millrace.scheduler.console.internal.directory;

import org.jspecify.annotations.NullMarked;
