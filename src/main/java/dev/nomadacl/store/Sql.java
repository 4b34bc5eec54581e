package dev.nomadacl.store;

import dev.nomadacl.text.Storable;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.PreparedStatementCallback;
import org.springframework.jdbc.core.RowMapper;

/** The database, as one read or one transaction sees it. Valid only inside the function that was given it. */
public final class Sql {
    private final JdbcTemplate jdbc;
    private final List<Runnable> afterCommit = new ArrayList<>();

    Sql(JdbcTemplate jdbc) {
        this.jdbc = jdbc;
    }

    public <T> List<T> list(String query, RowMapper<T> row, @Nullable Object... values) {
        return jdbc.query(query, statement -> bind(statement, values), row);
    }

    public <T> Optional<T> first(String query, RowMapper<T> row, @Nullable Object... values) {
        return list(query, row, values).stream().findFirst();
    }

    public int update(String statement, @Nullable Object... values) {
        return jdbc.update(statement, prepared -> bind(prepared, values));
    }

    /** Runs the statement once for each row, as one JDBC batch. */
    public <T> void updateEach(String statement, List<T> rows, Function<T, @Nullable Object[]> values) {
        if (rows.isEmpty()) {
            return;
        }
        jdbc.execute(statement, (PreparedStatementCallback<int[]>) prepared -> {
            for (T row : rows) {
                bind(prepared, values.apply(row));
                prepared.addBatch();
            }
            return prepared.executeBatch();
        });
    }

    /** For keeping memory in step with the database. Runs on the writer's thread, before any later transaction. */
    public void afterCommit(Runnable action) {
        afterCommit.add(action);
    }

    void committed() {
        afterCommit.forEach(Runnable::run);
    }

    public static @Nullable Object[] values(@Nullable Object... values) {
        return values;
    }

    public static Instant instant(ResultSet row, String column) throws SQLException {
        return row.getObject(column, OffsetDateTime.class).toInstant();
    }

    public static @Nullable Instant instantOrNull(ResultSet row, String column) throws SQLException {
        return row.getObject(column) == null ? null : instant(row, column);
    }

    private static void bind(PreparedStatement statement, @Nullable Object[] values) throws SQLException {
        for (int i = 0; i < values.length; i++) {
            Object value = values[i];
            if (value instanceof Instant time) {
                value = time.atOffset(ZoneOffset.UTC);
            } else if (value instanceof Enum<?> constant) {
                value = constant.name();
            } else if (value instanceof String text) {
                value = Storable.of(text);
            }
            statement.setObject(i + 1, value);
        }
    }
}
