import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLConnection;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/**
 * Downloads a Nomad release, checks it against its SHA256SUMS and unpacks the binary. Written in Java because a JDK is
 * the one tool that is sure to be there. Arguments: the releases' URL, version, platform, and the folder to fill.
 */
class DownloadNomad {

    private static final int TIMEOUT_MILLIS = 60_000;

    public static void main(String[] args) throws NoSuchAlgorithmException {
        try {
            download(args[0], args[1], args[2], Path.of(args[3]));
        } catch (IOException | IllegalArgumentException e) {
            fail("Nomad %s could not be downloaded (%s): install it and set NOMAD_BIN to its path.", args[1], e);
        }
    }

    private static void download(String releases, String version, String platform, Path folder)
            throws IOException, NoSuchAlgorithmException {
        String release = releases + "/nomad/" + version + "/";
        String zipName = "nomad_" + version + "_" + platform + ".zip";
        String sums = read(release + "nomad_" + version + "_SHA256SUMS");
        Path zip = folder.resolve(zipName);
        String line = save(release + zipName, zip) + "  " + zipName;
        if (sums.lines().noneMatch(line::equals)) {
            fail("%s does not match its published checksum, so it was discarded.", zipName);
        }
        try (FileSystem contents = FileSystems.newFileSystem(zip)) {
            Files.copy(contents.getPath("nomad"), folder.resolve("nomad"));
        }
    }

    private static String read(String url) throws IOException {
        try (InputStream in = open(url)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    /** Returns the SHA-256 of what it saved. */
    private static String save(String url, Path file) throws IOException, NoSuchAlgorithmException {
        MessageDigest sha256 = MessageDigest.getInstance("SHA-256");
        try (InputStream in = new DigestInputStream(open(url), sha256)) {
            Files.copy(in, file);
        }
        return HexFormat.of().formatHex(sha256.digest());
    }

    private static InputStream open(String url) throws IOException {
        URLConnection connection = URI.create(url).toURL().openConnection();
        connection.setConnectTimeout(TIMEOUT_MILLIS);
        connection.setReadTimeout(TIMEOUT_MILLIS);
        return connection.getInputStream();
    }

    private static void fail(String sentence, Object... details) {
        System.err.println(sentence.formatted(details));
        System.exit(1);
    }
}
