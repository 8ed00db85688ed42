package io.pentacosm.core.placement;

/** Effective partition keys from {@code min} up to, but without, {@code max}, in upper-case hex. */
public record HashRange(String min, String max) {
    public static final HashRange ALL = new HashRange(CosmosHash.MIN, CosmosHash.MAX);

    public boolean contains(String effectiveKey) {
        return min.compareTo(effectiveKey) <= 0 && effectiveKey.compareTo(max) < 0;
    }
}
