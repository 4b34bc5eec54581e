package dev.nomadacl.store;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import javax.sql.DataSource;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** What the store does differently on PostgreSQL. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnBooleanProperty(Postgres.IN_USE)
public class Postgres {
    static final String IN_USE = "console.postgresql";
    private static final String DRIVER = "spring.datasource.hikari.data-source-properties.";

    /** The settings that go with a JDBC URL. Parameters in the URL win over them. */
    public static Map<String, Object> defaultsFor(String url) {
        if (!url.startsWith("jdbc:postgresql:")) {
            return Map.of();
        }
        return Map.of(
                IN_USE,
                "true",
                DRIVER + "ApplicationName",
                "nomad-acl-console",
                DRIVER + "reWriteBatchedInserts",
                "true",
                // Without these, a server that has gone silent would hold a thread for ever.
                DRIVER + "loginTimeout",
                "5",
                DRIVER + "socketTimeout",
                "30",
                // The detail of an error quotes the row.
                DRIVER + "logServerErrorDetail",
                "false",
                // The lock reports an outage once; the pool would for each of its connections.
                "logging.level.com.zaxxer.hikari",
                "error");
    }

    @Bean
    @DependsOnDatabaseInitialization
    WriterLock writerLock(DataSource database) throws SQLException {
        HikariDataSource pool = database.unwrap(HikariDataSource.class);
        String encoding = new JdbcTemplate(pool).queryForObject("show server_encoding", String.class);
        if (!"UTF8".equals(encoding)) {
            throw new IllegalStateException("its database has the encoding " + encoding + ": create it with UTF8.");
        }
        DriverManagerDataSource direct =
                new DriverManagerDataSource(pool.getJdbcUrl(), pool.getUsername(), pool.getPassword());
        direct.setConnectionProperties(pool.getDataSourceProperties());
        return new WriterLock(direct);
    }

    static Connection forWriting(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            // This connection keeps its plans, and one made for a small table would scan it for each row of a large
            // batch.
            statement.execute("set enable_seqscan = off; set jit = off");
            // A commit must be on disk when it is confirmed. Every other value of the setting already sees to that.
            statement.execute(
                    "select set_config('synchronous_commit', 'on', false) where current_setting('synchronous_commit') = 'off'");
            return connection;
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }
}
