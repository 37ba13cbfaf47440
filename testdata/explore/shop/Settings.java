package shop;

import java.io.File;

class Settings {
    private static final String[] THEMES = new File("themes").list();

    static int scale() {
        return THEMES == null ? 1 : 2;
    }
}
