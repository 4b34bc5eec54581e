package dev.nomadacl.audit.proof;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PublicKey;
import java.security.SecureRandom;
import java.security.Signature;
import java.security.interfaces.EdECPrivateKey;
import java.security.spec.NamedParameterSpec;
import java.util.HexFormat;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;

/** The key that signs checkpoints. It lives outside the database, so that whoever can edit the log cannot sign it. */
@Component
public final class SigningKey {
    public static final String FILE = "audit-key.pem";

    private final KeyPair pair;

    SigningKey(@Value("${console.data-dir}") String folder, @Value("${console.audit.key-file:}") String given) {
        Path file = given.isEmpty() ? Path.of(folder, FILE) : Path.of(given);
        try {
            if (given.isEmpty() && Files.notExists(file)) {
                DurableFile.write(
                        file,
                        Pem.of(KeyPairGenerator.getInstance(Pem.ALGORITHM)
                                .generateKeyPair()
                                .getPrivate()));
            }
            pair = pairOf((EdECPrivateKey) Pem.privateKey(Files.readString(file)));
        } catch (IOException | GeneralSecurityException e) {
            throw new IllegalStateException(file + " must be a readable Ed25519 private key, as from openssl genpkey"
                    + " -algorithm ed25519 (" + e.getClass().getSimpleName() + ").");
        }
    }

    public String publicPem() {
        return Pem.of(pair.getPublic());
    }

    public String fingerprint() {
        return Pem.fingerprint(pair.getPublic());
    }

    PublicKey publicKey() {
        return pair.getPublic();
    }

    String sign(String text) {
        try {
            Signature signature = Signature.getInstance(Pem.ALGORITHM);
            signature.initSign(pair.getPrivate());
            signature.update(text.getBytes(UTF_8));
            return HexFormat.of().formatHex(signature.sign());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every JDK from 15 on has Ed25519", e);
        }
    }

    /** The JDK derives a public key only while it generates a pair, so the private key stands in for the random bytes. */
    private static KeyPair pairOf(EdECPrivateKey key) throws GeneralSecurityException {
        byte[] seed = key.getBytes().orElseThrow();
        KeyPairGenerator generator = KeyPairGenerator.getInstance(Pem.ALGORITHM, "SunEC");
        generator.initialize(NamedParameterSpec.ED25519, new SecureRandom() {
            @Override
            public void nextBytes(byte[] bytes) {
                System.arraycopy(seed, 0, bytes, 0, bytes.length);
            }
        });
        return generator.generateKeyPair();
    }
}
