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
import java.util.ArrayList;
import java.util.List;

/** The rows of {@code known_object}. Its key is what makes a claim on a token unique. */
final class KnownTable {
    private static final int PAGE = 5_000;

    private final Masking masking;

    KnownTable(Masking masking) {
        this.masking = masking;
    }

    /** A row without the object's state, which the inventory mostly has already. */
    record Stub(Kind kind, long createIndex, String id, long modifyIndex, Provenance provenance) {}

    List<Stub> stubs(Sql sql) {
        List<Stub> stubs = new ArrayList<>();
        for (Kind kind : Kind.values()) {
            List<Stub> page = List.of();
            do {
                Stub last = page.isEmpty() ? null : page.get(page.size() - 1);
                long index = last == null ? -1 : last.createIndex();
                page = sql.list(
                        "select create_index, id, modify_index, provenance from known_object where kind = ? and create_index >= ?"
                                + " and (create_index > ? or id > ?) order by kind, create_index, id fetch first ? rows only",
                        (row, number) -> stub(kind, row),
                        kind,
                        index,
                        index,
                        last == null ? "" : last.id(),
                        PAGE);
                stubs.addAll(page);
            } while (page.size() == PAGE);
        }
        return stubs;
    }

    /** An object that the inventory has unchanged is shared with it, which saves reading and keeping a copy. */
    Known complete(Sql sql, Stub stub, Inventory inventory) {
        AclObject live = inventory.get(stub.kind(), stub.id());
        return new Known(
                live != null && live.modifyIndex() == stub.modifyIndex() ? live : stored(sql, stub), stub.provenance());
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

    private static Stub stub(Kind kind, ResultSet row) throws SQLException {
        String provenance = row.getString(4);
        return new Stub(
                kind,
                row.getLong(1),
                row.getString(2),
                row.getLong(3),
                provenance == null ? Provenance.NONE : Known.shared(Json.read(provenance, Provenance.class)));
    }

    private static AclObject stored(Sql sql, Stub stub) {
        return sql.first(
                        "select state from known_object where kind = ? and create_index = ? and id = ?",
                        (row, number) -> Json.read(row.getString(1), stub.kind().type()),
                        stub.kind(),
                        stub.createIndex(),
                        stub.id())
                .orElseThrow();
    }
}
