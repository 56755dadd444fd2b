package dev.millrace.scheduler;

/**
 * What a scheduler keeps up beside its engine.
 *
 * @param release lets go of the run log
 */
record Upkeep(FileDags files, Pruner pruner, Runnable release) {}
