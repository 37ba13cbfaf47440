package shop;

class Palette {
    interface Source {
        Object colours();
    }

    static final Object PLUGIN = System.getProperties().get("palette");
    static final Object DEFAULT = PLUGIN instanceof Source ? ((Source) PLUGIN).colours() : "grey";
}
