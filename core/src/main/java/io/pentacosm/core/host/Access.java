package io.pentacosm.core.host;

/** What an account key allows. */
public enum Access {
    READ_ONLY,
    READ_WRITE
}
