package dev.nomadacl.nomad;

import io.netty.handler.ssl.NotSslRecordException;
import java.security.cert.CertPathBuilderException;
import java.security.cert.CertPathValidatorException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateExpiredException;
import java.security.cert.CertificateNotYetValidException;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Says which side refused a TLS handshake, and what to set. */
final class TlsTrouble {
    private static final Pattern CLIENT_REFUSED = Pattern.compile(
            "Received fatal alert: (bad_certificate|certificate_\\w+|unknown_ca|unsupported_certificate)");

    private TlsTrouble() {}

    /** Null if the failure is of another kind. Nomad reads no request from a connection that fails in these ways. */
    static @Nullable String in(Throwable error) {
        List<Throwable> causes =
                Stream.iterate(error, Objects::nonNull, Throwable::getCause).toList();
        Predicate<Class<?>> has = type -> causes.stream().anyMatch(type::isInstance);
        String detail = String.valueOf(causes.get(causes.size() - 1).getMessage());
        if (has.test(CertificateExpiredException.class) || has.test(CertificateNotYetValidException.class)) {
            return "Nomad's certificate is out of date (" + detail + "): renew it, or correct this machine's clock";
        }
        if (has.test(CertPathBuilderException.class) || has.test(CertPathValidatorException.class)) {
            return "Nomad's certificate is not from a trusted CA: set NOMAD_CACERT to the cluster's CA certificate";
        }
        if (has.test(CertificateException.class) && detail.contains("matching")) {
            return "Nomad's certificate is not for the name "
                    + detail.replaceFirst(".*matching (IP address )?(\\S+) found.*", "$2")
                    + ": set NOMAD_TLS_SERVER_NAME to one that it has, such as server.global.nomad";
        }
        if (has.test(SSLException.class) && CLIENT_REFUSED.matcher(detail).find()) {
            return "Nomad wants a current client certificate from its own CA: set NOMAD_CLIENT_CERT and NOMAD_CLIENT_KEY"
                    + " to the files from nomad tls cert create -cli";
        }
        return has.test(NotSslRecordException.class)
                ? "this port does not speak TLS: start NOMAD_ADDR with http://"
                : null;
    }
}
