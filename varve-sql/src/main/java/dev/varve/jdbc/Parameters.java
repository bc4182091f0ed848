package dev.varve.jdbc;

import java.sql.ParameterMetaData;
import java.sql.Types;

/** The parameters of a prepared statement, each of which takes the type of the value that it is given. */
final class Parameters extends Unwrappable implements ParameterMetaData {
    private final int count;

    Parameters(int count) {
        this.count = count;
    }

    @Override
    public int getParameterCount() {
        return count;
    }

    @Override
    public int isNullable(int index) {
        return parameterNullable;
    }

    @Override
    public boolean isSigned(int index) {
        return true;
    }

    @Override
    public int getPrecision(int index) {
        return 0;
    }

    @Override
    public int getScale(int index) {
        return 0;
    }

    @Override
    public int getParameterType(int index) {
        return Types.OTHER;
    }

    @Override
    public String getParameterTypeName(int index) {
        return "ANY";
    }

    @Override
    public String getParameterClassName(int index) {
        return Object.class.getName();
    }

    @Override
    public int getParameterMode(int index) {
        return parameterModeIn;
    }
}
