package dev.nomadacl.change;

/** How much one request may ask for. */
public final class Limits {
    public static final int TOKENS_PER_BATCH = 50_000;
    public static final int REQUEST_BYTES = 10 * 1024 * 1024;
    public static final int NAME_BYTES = 256;
    public static final int TEXT_LENGTH = 1_000;
    public static final int GRANTS_PER_TOKEN = 200;

    private Limits() {}
}
