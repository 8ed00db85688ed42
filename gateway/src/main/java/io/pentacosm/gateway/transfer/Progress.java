package io.pentacosm.gateway.transfer;

/** Hears how a long job is going. */
public interface Progress {
    Progress NONE = new Progress() {
        @Override
        public void advance(long done, long total) {}

        @Override
        public void note(String text) {}
    };

    /** The total may be an estimate. */
    void advance(long done, long total);

    /** A decision that the user should know of. */
    void note(String text);
}
