/** Routes, requests and responses, on the JDK's server. */
@NullMarked
package dev.millrace.scheduler.console.internal.web;

import org.jspecify.annotations.NullMarked;
