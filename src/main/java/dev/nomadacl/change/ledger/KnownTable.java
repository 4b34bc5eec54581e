package dev.nomadacl.change.ledger;

import dev.nomadacl.audit.Masking;
import dev.nomadacl.inventory.Inventory;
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

    /** An object that the inventory has unchanged is shared with it, which saves reading and keeping a copy. */
    void forEach(Sql sql, Inventory inventory, Consumer<Known> action) {
        for (Kind kind : Kind.values()) {
            List<Known> page = List.of();
            do {
                AclObject last =
                        page.isEmpty() ? null : page.get(page.size() - 1).object();
                long index = last == null ? -1 : last.createIndex();
                page = sql.list(
                        "select id, modify_index, state, provenance from known_object where kind = ? and create_index >= ?"
                                + " and (create_index > ? or id > ?) order by kind, create_index, id fetch first ? rows only",
                        (row, number) -> read(kind, row, inventory),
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
                "insert into known_object (kind, create_index, id, modify_index, state, provenance) values (?, ?, ?, ?, ?, ?)",
                rows,
                known -> {
                    AclObject object = known.object();
                    String provenance =
                            known.provenance().equals(Provenance.NONE) ? null : Json.write(known.provenance());
                    return Sql.values(
                            object.kind(),
                            object.createIndex(),
                            object.id(),
                            object.modifyIndex(),
                            masked(object),
                            provenance);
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
        return Uuids.maskJson(Json.write(object), uuid -> object.id().contains(uuid) || masking.isKnownId(uuid));
    }

    private static Known read(Kind kind, ResultSet row, Inventory inventory) throws SQLException {
        AclObject live = inventory.get(kind, row.getString("id"));
        String provenance = row.getString("provenance");
        return new Known(
                live != null && live.modifyIndex() == row.getLong("modify_index")
                        ? live
                        : Json.read(row.getString("state"), kind.type()),
                provenance == null ? Provenance.NONE : Json.read(provenance, Provenance.class));
    }
}
