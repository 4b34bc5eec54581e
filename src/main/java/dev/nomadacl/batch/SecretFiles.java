package dev.nomadacl.batch;

import dev.nomadacl.change.Sender;
import dev.nomadacl.change.run.BatchSecrets;
import dev.nomadacl.signin.Caller;
import dev.nomadacl.web.Download;
import dev.nomadacl.web.Form;
import java.util.List;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** A batch's secrets as a download. */
@Component
final class SecretFiles {
    private static final List<Download.Column<BatchSecrets.Row>> COLUMNS = List.of(
            new Download.Column<>("name", BatchSecrets.Row::name),
            new Download.Column<>("accessorId", BatchSecrets.Row::accessorId),
            new Download.Column<>("secretId", BatchSecrets.Row::secretId),
            new Download.Column<>("expiresAt", BatchSecrets.Row::expiresAt),
            new Download.Column<>("reason", BatchSecrets.Row::reason));

    private final BatchSecrets secrets;

    SecretFiles(BatchSecrets secrets) {
        this.secrets = secrets;
    }

    Mono<ResponseEntity<Flux<byte[]>>> of(String batchId, Form request, Caller caller) {
        Download format = Download.askedFor(request);
        return secrets.handOut(batchId, Sender.of(caller))
                .map(rows -> format.of("secrets-" + batchId, COLUMNS, Download.pages(rows)));
    }
}
