package dev.nomadacl.nomad;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.ssl.pem.PemContent;

/** A certificate with its chain, and the key that belongs to it. */
public record PemIdentity(List<X509Certificate> chain, PrivateKey key) {
    /** @throws IllegalArgumentException with a sentence that names the setting to correct */
    public static PemIdentity read(String certificateSetting, String certificate, String keySetting, String key) {
        if (certificate.isEmpty() || key.isEmpty()) {
            throw new IllegalArgumentException(
                    "Set both " + certificateSetting + " and " + keySetting + ", or neither.");
        }
        PemIdentity identity = new PemIdentity(
                certificates(certificateSetting, Path.of(certificate)),
                load(keySetting, Path.of(key), "an unencrypted private key", PemContent::getPrivateKey));
        if (!identity.fits()) {
            throw new IllegalArgumentException("Set " + keySetting + " to the key of the certificate in "
                    + certificateSetting + ": it holds another.");
        }
        return identity;
    }

    static List<X509Certificate> certificates(String setting, Path file) {
        return load(setting, file, "certificates", PemContent::getCertificates);
    }

    /** Spring's reader, since Netty's lacks the SEC1 keys that "nomad tls" writes. The path may be a pasted key, so it is not quoted. */
    private static <T> T load(String setting, Path file, String wanted, Function<PemContent, @Nullable T> part) {
        try {
            return requireNonNull(part.apply(PemContent.load(file)));
        } catch (IOException | IllegalStateException e) {
            throw new IllegalArgumentException("Check " + setting + ": "
                    + (Files.isReadable(file)
                            ? "its file does not hold " + wanted + " in PEM."
                            : "it names no file that can be read."));
        }
    }

    private boolean fits() {
        try {
            Signature signature = Signature.getInstance(
                    switch (key.getAlgorithm()) {
                        case "EC" -> "SHA256withECDSA";
                        case "RSA" -> "SHA256withRSA";
                        default -> key.getAlgorithm();
                    });
            signature.initSign(key);
            byte[] signed = signature.sign();
            signature.initVerify(chain.get(0).getPublicKey());
            return signature.verify(signed);
        } catch (GeneralSecurityException ofAnotherKind) {
            return false;
        }
    }

    @Override
    public String toString() {
        return chain.get(0).getSubjectX500Principal().toString();
    }
}
