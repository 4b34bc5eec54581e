package dev.nomadacl.change.run;

import dev.nomadacl.change.Refused;
import dev.nomadacl.change.ledger.Known;
import dev.nomadacl.change.ledger.Ledger;
import dev.nomadacl.inventory.StaleRegion;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.nomad.Token;
import dev.nomadacl.nomad.TokenSpec;
import dev.nomadacl.store.Sql;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/**
 * Keeps a resumed batch from making a token again. A database that was restored from a backup calls items pending whose
 * tokens were made after it, and has those tokens on record as made elsewhere.
 */
@Component
final class Lookalikes {
    private static final String WHY = "An identical token was made after this batch began, and is on record as made"
            + " elsewhere. It may be this one, so it is not made again. Look for its name among the tokens.";

    private final Ledger ledger;
    private final Results results;
    private final Reach reach;

    Lookalikes(Ledger ledger, Results results, Reach reach) {
        this.reach = reach;
        this.ledger = ledger;
        this.results = results;
    }

    /** Each such token stands for one item, and an item that is unknown already has used one up. A stale region cannot show them. */
    void setAside(Sql sql, Batch batch) {
        List<String> stale = batch.afterIndexes().keySet().stream()
                .map(reach::regionOfScope)
                .filter(reach::isStale)
                .distinct()
                .toList();
        if (!stale.isEmpty()) {
            throw Refused.unavailable(StaleRegion.sentenceAbout(stale) + " Resume this batch when it is back.");
        }
        Map<TokenSpec, Integer> unexplained = new HashMap<>();
        for (Known known : ledger.all(Kind.TOKEN)) {
            if (known.provenance().batchId() == null
                    && known.object() instanceof Token token
                    && batch.predates(token)) {
                unexplained.merge(TokenSpec.of(token), 1, Integer::sum);
            }
        }
        if (unexplained.isEmpty()) {
            return;
        }
        List<Result> setAside = new ArrayList<>();
        for (Item.State state : List.of(Item.State.UNKNOWN, Item.State.PENDING)) {
            for (Item item : ItemTable.inState(sql, batch.id(), state)) {
                boolean takesOne = Runner.awaitsToken(batch, item)
                        && unexplained.merge(item.task().spec(), -1, Integer::sum) >= 0;
                if (takesOne && state == Item.State.PENDING) {
                    setAside.add(Result.unknown(batch, item, WHY));
                }
            }
        }
        results.store(sql, batch.id(), setAside);
    }
}
