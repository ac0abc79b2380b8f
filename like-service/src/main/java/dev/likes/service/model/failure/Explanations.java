package dev.likes.service.model.failure;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.util.regex.Pattern;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.dao.PessimisticLockingFailureException;
import org.springframework.dao.QueryTimeoutException;
import org.springframework.dao.RecoverableDataAccessException;
import org.springframework.transaction.TransactionException;

/** Puts a failure into one line for an operator. */
public final class Explanations {
    private static final int MAX_LENGTH = 400;
    private static final String REFUSES = "The store refuses: ";
    private static final Pattern READ_ONLY = Pattern.compile("(?i)read.only|not (writable )?primary");

    private static final Pattern DISK_FULL = Pattern.compile("(?i)disk is full|no space left");

    private Explanations() {}

    /** In plain words, for the status and the console. */
    public static String plain(Throwable failure) {
        if (failure instanceof Refusal || failure instanceof Outage) {
            return requireNonNull(failure.getMessage());
        }
        Throwable root = NestedExceptionUtils.getMostSpecificCause(failure);
        if (!(failure instanceof DataAccessException || failure instanceof TransactionException)) {
            return oneLine("The service failed unexpectedly: " + root);
        }
        if (failure instanceof PessimisticLockingFailureException) {
            return "Another instance holds a lock in the store for too long";
        }
        if (READ_ONLY.matcher(String.valueOf(root.getMessage())).find()) {
            return "The store is read-only; its address must lead to the primary";
        }
        if (DISK_FULL.matcher(String.valueOf(root.getMessage())).find()) {
            return "The store's disk is full";
        }
        boolean silent = root instanceof IOException
                || failure instanceof TransactionException
                || failure instanceof DataAccessResourceFailureException
                || failure instanceof RecoverableDataAccessException
                || failure instanceof QueryTimeoutException
                || (failure instanceof DataAccessException wrapper
                        && wrapper.contains(DataAccessResourceFailureException.class));
        return silent ? "The store is not answering" : oneLine(REFUSES + root.getMessage());
    }

    /** The same without the store's own words, which may name its tables and users. */
    public static String forCallers(Throwable failure) {
        String plain = plain(failure);
        return plain.startsWith(REFUSES)
                ? "The store refuses the service's statements; the service's log has its words"
                : plain;
    }

    /** The same with the root cause, for the log. */
    public static String withCause(Throwable failure) {
        Throwable root = NestedExceptionUtils.getMostSpecificCause(failure);
        String plain = plain(failure);
        String cause =
                oneLine(requireNonNullElse(root.getMessage(), root.getClass().getSimpleName()));
        return failure.getCause() == null || plain.contains(cause) ? plain : plain + " (" + cause + ")";
    }

    private static String oneLine(String text) {
        String line = text.replaceAll("\\s+", " ");
        return line.length() > MAX_LENGTH ? line.substring(0, MAX_LENGTH) + "…" : line;
    }
}
