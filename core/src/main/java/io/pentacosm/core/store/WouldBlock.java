package io.pentacosm.core.store;

/** A read that may not wait needs the disk or the network. The caller repeats its work on a thread that may block. */
public final class WouldBlock extends RuntimeException {
    private static final long serialVersionUID = 1;

    public WouldBlock() {
        super(null, null, false, false);
    }
}
