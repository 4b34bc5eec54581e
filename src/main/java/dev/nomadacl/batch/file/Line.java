package dev.nomadacl.batch.file;

import dev.nomadacl.text.Words;
import java.util.List;
import java.util.Map;

/**
 * One line of a text file, or one row of a sheet.
 *
 * @param broken why a cell has no usable value, by the cell's place
 */
record Line(int number, List<String> cells, Map<Integer, String> broken) {
    String cell(int place) {
        return place < cells.size() ? cells.get(place) : "";
    }

    /** The number of cells up to the last one that holds something. */
    int width() {
        int width = cells.size();
        while (width > 0 && Words.isBlank(cells.get(width - 1))) {
            width--;
        }
        return width;
    }

    long filled() {
        return cells.stream().filter(cell -> !Words.isBlank(cell)).count();
    }
}
