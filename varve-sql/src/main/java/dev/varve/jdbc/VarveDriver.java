package dev.varve.jdbc;

import dev.varve.error.VarveException;
import dev.varve.internal.sql.catalog.Catalog;
import dev.varve.internal.sql.client.Product;
import dev.varve.internal.sql.client.WarmUp;
import dev.varve.internal.sql.session.Session;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Properties;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Opens {@code jdbc:varve:FOLDER}. It registers itself, so {@link DriverManager#getConnection(String)} is all it takes.
 * Properties whose names start with {@code varve.} or {@code spark.} are settings, as SET would make them.
 */
public final class VarveDriver implements Driver {
    private static final String PREFIX = "jdbc:varve:";

    static {
        try {
            DriverManager.registerDriver(new VarveDriver());
        } catch (SQLException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    @Override
    public @Nullable Connection connect(String url, @Nullable Properties properties) throws SQLException {
        if (!acceptsURL(url)) {
            return null;
        }
        WarmUp.startForSession();
        String folder = url.equals(PREFIX) ? Product.DEFAULT_WAREHOUSE : url.substring(PREFIX.length());
        try {
            Session session = new Session(Path.of(Catalog.absolute(folder)));
            if (properties != null) {
                for (String name : properties.stringPropertyNames()) {
                    if (name.startsWith("varve.") || name.startsWith("spark.")) {
                        session.settings().set(name, properties.getProperty(name));
                    }
                }
            }
            return new VarveConnection(url, session);
        } catch (VarveException e) {
            throw Errors.translate(e);
        }
    }

    @Override
    public boolean acceptsURL(String url) {
        return url.startsWith(PREFIX);
    }

    @Override
    public DriverPropertyInfo[] getPropertyInfo(String url, Properties properties) {
        return new DriverPropertyInfo[0];
    }

    @Override
    public int getMajorVersion() {
        return Product.versionPart(0);
    }

    @Override
    public int getMinorVersion() {
        return Product.versionPart(1);
    }

    @Override
    public boolean jdbcCompliant() {
        return false;
    }

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
        throw Errors.unsupported("logging");
    }
}
