package io.pentacosm.nosql.protocol;

/**
 * The server as the client addressed it. Addresses told to clients are made from this, so that mapped ports work.
 *
 * @param host a name or address as it stands in a URL
 * @param port negative if the client named none
 */
public record Origin(boolean secure, String host, int port) {
    public String url() {
        return (secure ? "https://" : "http://") + host + (port < 0 ? "" : ":" + port) + "/";
    }
}
