package dev.nomadacl.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nomadacl.batch.file.TokenFile;
import dev.nomadacl.batch.file.TokenSheet;
import dev.nomadacl.change.Refused;
import dev.nomadacl.change.TokenRequest;
import dev.nomadacl.change.plan.NewTokens;
import dev.nomadacl.change.plan.Planning;
import dev.nomadacl.web.Form;
import java.util.List;
import java.util.stream.IntStream;

/** Reads the bulk form: a count with a name pattern, a list of names, or a file whose gaps the form fills. */
final class CreateForm {
    private final Form form;

    CreateForm(Form form) {
        this.form = form;
    }

    NewTokens request() {
        boolean skipExisting = form.ticked("skipExisting");
        return switch (form.text("source")) {
            case "names" -> new NewTokens(listed(), List.of(), List.of(), true, true, skipExisting);
            case "file" -> {
                TokenSheet sheet = TokenFile.read(content());
                List<TokenRequest> rows = sheet.literalNames()
                        ? sheet.rows()
                        : sheet.rows().stream().map(this::filled).toList();
                yield new NewTokens(rows, sheet.faults(), sheet.warnings(), sheet.literalNames(), false, skipExisting);
            }
            default ->
                new NewTokens(
                        List.of(row(0, form.text("name"), form.text("count"))),
                        List.of(),
                        List.of(),
                        false,
                        true,
                        skipExisting);
        };
    }

    private List<TokenRequest> listed() {
        List<String> lines = form.raw("names").lines().map(String::strip).toList();
        Planning.checkSize(lines.stream().filter(line -> !line.isEmpty()).count());
        return IntStream.range(0, lines.size())
                .filter(i -> !lines.get(i).isEmpty())
                .mapToObj(i -> row(i + 1, lines.get(i), "1"))
                .toList();
    }

    private byte[] content() {
        byte[] uploaded = form.file("file");
        if (uploaded.length > 0 == !form.text("pasted").isEmpty()) {
            throw Refused.invalid(
                    "file",
                    uploaded.length > 0
                            ? "Choose a file or paste its text, not both."
                            : "Choose a file, or paste its text.");
        }
        return uploaded.length > 0 ? uploaded : form.raw("pasted").getBytes(UTF_8);
    }

    /** The pickers are hidden for a management token, and what was ticked in them before does not count. */
    private TokenRequest row(int line, String name, String count) {
        boolean client = !form.text("type").equals("management");
        return new TokenRequest(
                line,
                name,
                form.text("type"),
                client ? form.all("policies") : List.of(),
                client ? form.all("roles") : List.of(),
                form.text("ttl"),
                form.text("global"),
                form.ticked("global") ? "" : form.text("region"),
                count,
                form.text("owner"),
                form.text("note"));
    }

    /** "Management" and "never" count only where the file says them. */
    private TokenRequest filled(TokenRequest row) {
        String global = row.region().isEmpty() ? orField(row.global(), "global") : row.global();
        boolean needsGrants =
                row.policies().isEmpty() && row.roles().isEmpty() && !row.type().equalsIgnoreCase("management");
        return new TokenRequest(
                row.row(),
                row.name(),
                row.type(),
                needsGrants ? form.all("policies") : row.policies(),
                needsGrants ? form.all("roles") : row.roles(),
                form.text("ttl").equalsIgnoreCase("never") ? row.ttl() : orField(row.ttl(), "ttl"),
                global,
                row.region().isEmpty() && !TokenRequest.meansGlobal(global) ? form.text("region") : row.region(),
                row.count(),
                orField(row.owner(), "owner"),
                orField(row.note(), "note"));
    }

    private String orField(String cell, String field) {
        return cell.isEmpty() ? form.text(field) : cell;
    }
}
