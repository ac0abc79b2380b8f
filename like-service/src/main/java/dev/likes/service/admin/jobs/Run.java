package dev.likes.service.admin.jobs;

import java.util.function.LongConsumer;

/**
 * One try at a job.
 *
 * @param askedAt when the job was asked for, in epoch milliseconds
 * @param requireTurn throws if the job may have passed to another instance; it is asked before every change
 * @param advanced is told of each step's likes
 */
record Run(boolean dry, long askedAt, Runnable requireTurn, LongConsumer advanced) {}
