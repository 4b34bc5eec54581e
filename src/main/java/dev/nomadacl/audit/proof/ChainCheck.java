package dev.nomadacl.audit.proof;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.nomadacl.audit.AuditLog;
import dev.nomadacl.text.Hashes;
import dev.nomadacl.text.Words;
import java.security.GeneralSecurityException;
import java.security.PublicKey;
import java.security.Signature;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Checks canonical lines, one after another. It looks at their bytes and never parses them as JSON, so there is nothing
 * that it could read differently from another tool.
 */
public final class ChainCheck {
    private static final int MOST_PROBLEMS = 20;
    private static final int HASH_LENGTH = 64;
    private static final int SHORTEST_LINE = 160;
    private static final String END = "\"}";
    private static final Pattern START =
            Pattern.compile("\\{\"seq\":(\\d{1,18}),\"time\":\"([^\"]*+)\",\"action\":\"([^\"]*+)\"");
    private static final Pattern SEAL =
            Pattern.compile("\"after\":\\{\"previous\":(\\d+),\"key\":\"(\\w+)\",\"signature\":\"([0-9a-f]{128})\"}");
    private static final Pattern LOST = Pattern.compile("\"before\":\\{\"seq\":(\\d{1,18}),");

    private final PublicKey key;
    private final String fingerprint;
    private final List<Verdict.Problem> problems = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private long events;
    private long lastSeq;
    private @Nullable String lastHash = "";
    private long lastCheckpoint;
    private long byOtherKeys;
    private Verdict.@Nullable Signed signed;

    public ChainCheck(PublicKey key) {
        this.key = key;
        this.fingerprint = Pem.fingerprint(key);
    }

    /** @param bytes one line, without its end */
    public void accept(byte[] bytes) {
        // One character for each byte, whatever the bytes are.
        String line = new String(bytes, ISO_8859_1);
        Matcher start = START.matcher(line);
        events++;
        if (!start.lookingAt() || !line.endsWith(END) || line.length() < SHORTEST_LINE) {
            problem(++lastSeq, "Event " + lastSeq + " is not in the form in which the console writes events.");
            lastHash = null;
            return;
        }
        long seq = Long.parseLong(start.group(1));
        int hashAt = line.length() - END.length() - HASH_LENGTH;
        String hash = line.substring(hashAt, hashAt + HASH_LENGTH);
        String hashed = lastHash + line.substring(0, hashAt) + END;
        if (events == 1 && seq > 1) {
            problem(1, "The log starts at event " + seq + ", not 1: its start is missing, or it was filtered.");
        } else if (seq != lastSeq + 1) {
            problem(
                    lastSeq + 1,
                    "Event " + (lastSeq + 1) + " is missing or out of place: " + seq + " stands where it belongs.");
        } else if (lastHash != null
                && !Hashes.sha256(hashed.getBytes(ISO_8859_1)).equals(hash)) {
            problem(
                    seq,
                    "Event " + seq + " does not match its hash: it was changed, or the one before it was replaced.");
        } else if (start.group(3).equals(Checkpoints.ACTION)) {
            checkpoint(seq, start.group(2), hash, hashed);
        } else if (start.group(3).equals(AuditLog.BREAK)) {
            recordedBreak(seq, line);
        }
        lastSeq = seq;
        lastHash = hash;
    }

    /** @param atLeast a number that the log is known to have reached */
    public Verdict end(long atLeast) {
        if (lastCheckpoint != lastSeq || lastSeq == 0) {
            problem(
                    lastSeq + 1,
                    "The log stops after event " + lastSeq
                            + " without a checkpoint: it is cut short, or was filtered.");
        } else if (signedUpTo() != lastSeq && byOtherKeys > 0) {
            problem(
                    signedUpTo() + 1,
                    "The last checkpoint is not signed by this key, so nothing from event " + (signedUpTo() + 1)
                            + " on is proven.");
        } else if (lastSeq < atLeast) {
            problem(lastSeq + 1, "The log stops after event " + lastSeq + ", short of " + atLeast + ".");
        }
        if (byOtherKeys > 0) {
            notes.add("Not checked, being signed by another key: " + Words.count(byOtherKeys, "checkpoint") + ".");
        }
        problems.sort(Comparator.comparingLong(Verdict.Problem::seq));
        Long firstBad = problems.isEmpty() ? null : problems.get(0).seq();
        return new Verdict(problems.isEmpty(), events, firstBad, signed, problems, notes);
    }

    private void checkpoint(long seq, String time, String hash, String hashed) {
        Matcher seal = SEAL.matcher(hashed);
        boolean sealed = seal.find();
        if (sealed && !seal.group(2).equals(fingerprint)) {
            byOtherKeys++;
        } else if (sealed
                && verifies(hashed.substring(0, seal.start(3)) + hashed.substring(seal.end(3)), seal.group(3))) {
            signed = new Verdict.Signed(seq, Instant.parse(time), hash);
        } else {
            long first = Math.max(signedUpTo(), lastCheckpoint) + 1;
            problem(
                    first,
                    "The signature of checkpoint " + seq
                            + " is wrong: an event up to there was rewritten, along with the hashes after it.");
        }
        if (sealed && seal.group(1).equals("0") && lastCheckpoint > 0 && notes.size() < MOST_PROBLEMS) {
            notes.add("The console had no checkpoint on file when it made checkpoint " + seq
                    + ", so a tail cut off before then would not show.");
        }
        lastCheckpoint = seq;
    }

    private void recordedBreak(long seq, String line) {
        Matcher lost = LOST.matcher(line);
        long held = lost.find() ? Long.parseLong(lost.group(1)) : seq;
        problem(
                Math.min(seq, held),
                "Event " + seq + " records that the log once ran to event " + held
                        + ", and was then cut short or rewritten.");
    }

    private long signedUpTo() {
        return signed == null ? 0 : signed.seq();
    }

    private boolean verifies(String message, String signatureInHex) {
        try {
            Signature signature = Signature.getInstance(Pem.ALGORITHM);
            signature.initVerify(key);
            signature.update(message.getBytes(ISO_8859_1));
            return signature.verify(HexFormat.of().parseHex(signatureInHex));
        } catch (GeneralSecurityException e) {
            return false;
        }
    }

    private void problem(long seq, String message) {
        if (problems.size() < MOST_PROBLEMS) {
            problems.add(new Verdict.Problem(seq, message));
        }
    }
}
