package dev.nomadacl.change.run;

import dev.nomadacl.text.Hashes;

/** Makes a request start one batch, however often it is sent. Only hashes are kept, as either part may hold a secret. */
public record Idempotency(String keyHash, String requestHash) {
    public static Idempotency ofRequest(String key, String query, byte[] body) {
        return new Idempotency(Hashes.sha256("request " + key), Hashes.sha256(query + Hashes.sha256(body)));
    }

    public static Idempotency ofDraft(String draftId) {
        return new Idempotency(Hashes.sha256("draft " + draftId), "");
    }
}
