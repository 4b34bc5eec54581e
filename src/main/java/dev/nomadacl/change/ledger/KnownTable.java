package dev.nomadacl.change.ledger;

import dev.nomadacl.audit.Masking;
import dev.nomadacl.nomad.AclObject;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.store.Sql;
import dev.nomadacl.text.Json;
import dev.nomadacl.text.Uuids;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;

/** The rows of {@code known_object}. Its key is what makes a claim on a token unique. */
final class KnownTable {
    private static final int PAGE = 5_000;

    private final Masking masking;

    KnownTable(Masking masking) {
        this.masking = masking;
    }

    void forEach(Sql sql, Consumer<Known> action) {
        for (Kind kind : Kind.values()) {
            List<Known> page = List.of();
            do {
                AclObject last =
                        page.isEmpty() ? null : page.get(page.size() - 1).object();
                long index = last == null ? -1 : last.createIndex();
                page = sql.list(
                        "select state, provenance from known_object where kind = ? and create_index >= ?"
                                + " and (create_index > ? or id > ?) order by kind, create_index, id fetch first ? rows only",
                        (row, number) -> read(kind, row),
                        kind,
                        index,
                        index,
                        last == null ? "" : last.id(),
                        PAGE);
                page.forEach(action);
            } while (page.size() == PAGE);
        }
    }

    void insert(Sql sql, List<Known> rows) {
        sql.updateEach(
                "insert into known_object (kind, create_index, id, state, provenance) values (?, ?, ?, ?, ?)",
                rows,
                known -> {
                    AclObject object = known.object();
                    String provenance =
                            known.provenance().equals(Provenance.NONE) ? null : Json.write(known.provenance());
                    return Sql.values(object.kind(), object.createIndex(), object.id(), masked(object), provenance);
                });
    }

    void delete(Sql sql, List<Known> rows) {
        sql.updateEach(
                "delete from known_object where kind = ? and create_index = ? and id = ?",
                rows,
                known -> Sql.values(
                        known.object().kind(),
                        known.object().createIndex(),
                        known.object().id()));
    }

    /** Someone may have put a secret in a name or a description, on Nomad's side. */
    private String masked(AclObject object) {
        return Uuids.mask(Json.write(object), uuid -> object.id().contains(uuid) || masking.isKnownId(uuid));
    }

    private static Known read(Kind kind, ResultSet row) throws SQLException {
        String provenance = row.getString("provenance");
        return new Known(
                Json.read(row.getString("state"), kind.type()),
                provenance == null ? Provenance.NONE : Json.read(provenance, Provenance.class));
    }
}
