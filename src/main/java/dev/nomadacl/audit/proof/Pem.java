package dev.nomadacl.audit.proof;

import dev.nomadacl.text.Hashes;
import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.Key;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Ed25519 keys in the text form that OpenSSL reads and writes. */
public final class Pem {
    static final String ALGORITHM = "Ed25519";

    private Pem() {}

    public static PublicKey publicKey(String pem) throws GeneralSecurityException {
        return KeyFactory.getInstance(ALGORITHM).generatePublic(new X509EncodedKeySpec(decode(pem, "PUBLIC KEY")));
    }

    static PrivateKey privateKey(String pem) throws GeneralSecurityException {
        return KeyFactory.getInstance(ALGORITHM).generatePrivate(new PKCS8EncodedKeySpec(decode(pem, "PRIVATE KEY")));
    }

    static String of(Key key) {
        String label = key instanceof PublicKey ? "PUBLIC KEY" : "PRIVATE KEY";
        return "-----BEGIN " + label + "-----\n" + Base64.getEncoder().encodeToString(key.getEncoded()) + "\n-----END "
                + label + "-----\n";
    }

    /** Names a key in a checkpoint. */
    static String fingerprint(PublicKey key) {
        return Hashes.sha256(key.getEncoded()).substring(0, 16);
    }

    private static byte[] decode(String pem, String label) throws InvalidKeyException {
        Matcher block =
                Pattern.compile("-----BEGIN " + label + "-----([^-]*)-----END").matcher(pem);
        try {
            return Base64.getMimeDecoder().decode(block.find() ? block.group(1) : "");
        } catch (IllegalArgumentException e) {
            throw new InvalidKeyException(e);
        }
    }
}
