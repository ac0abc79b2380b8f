package dev.likes.service.web.outlets;

/** The body of a reply, written without a thread that waits. Any thread may call it. */
public interface Outlet {

    /** Sends what the connection takes now, and holds the rest. The caller writes only after {@link #flush} said true. */
    void write(byte[] bytes);

    /** Sends more of what is held, and returns whether that is all gone. */
    boolean flush();

    boolean isOpen();

    void close();
}
