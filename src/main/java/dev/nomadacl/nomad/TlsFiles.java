package dev.nomadacl.nomad;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the PEM files held when they were read.
 *
 * @param authorities empty to trust what the JVM does
 */
record TlsFiles(List<X509Certificate> authorities, @Nullable PemIdentity client) {
    static TlsFiles read(UnaryOperator<@Nullable String> setting) {
        String certificate = requireNonNullElse(setting.apply("NOMAD_CLIENT_CERT"), "");
        String key = requireNonNullElse(setting.apply("NOMAD_CLIENT_KEY"), "");
        return new TlsFiles(
                authorities(setting.apply("NOMAD_CACERT"), setting.apply("NOMAD_CAPATH")),
                certificate.isEmpty() && key.isEmpty()
                        ? null
                        : PemIdentity.read("NOMAD_CLIENT_CERT", certificate, "NOMAD_CLIENT_KEY", key));
    }

    private static List<X509Certificate> authorities(@Nullable String file, @Nullable String folder) {
        if (file != null) {
            return PemIdentity.certificates("NOMAD_CACERT", Path.of(file));
        }
        return folder == null ? List.of() : allIn(Path.of(folder));
    }

    /** An empty folder is refused: it must not come to mean every public authority. */
    private static List<X509Certificate> allIn(Path folder) {
        try (Stream<Path> paths = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            List<X509Certificate> found = paths.filter(Files::isRegularFile)
                    .sorted()
                    .flatMap(pem -> PemIdentity.certificates("NOMAD_CAPATH", pem).stream())
                    .toList();
            if (found.isEmpty()) {
                throw new IllegalArgumentException("Check NOMAD_CAPATH: its folder holds no certificate.");
            }
            return found;
        } catch (IOException | UncheckedIOException e) {
            throw new IllegalArgumentException("Check NOMAD_CAPATH: it names no folder that can be read.", e);
        }
    }
}
