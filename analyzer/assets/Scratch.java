import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** A temporary folder, and the nested jars and class folders that are unpacked into it for the JVM's class path. */
final class Scratch {
    final Path root = Files.createTempDirectory("clinit-prove").toRealPath();
    private final Map<List<String>, Path> unpacked = new HashMap<>();

    Scratch() throws IOException {}

    Path newFolder() throws IOException {
        return Files.createTempDirectory(root, "");
    }

    /** A jar or folder with the content of a class path entry of the plan. */
    Path unpack(List<String> entry) throws IOException {
        if (entry.size() == 1) {
            Path path = Path.of(entry.get(0)).toAbsolutePath();
            if (!Files.exists(path))
                throw new IOException(path + " does not exist");
            return path;
        }
        if (!unpacked.containsKey(entry)) {
            Path outer = unpack(entry.subList(0, entry.size() - 1));
            String member = entry.get(entry.size() - 1);
            unpacked.put(entry, outer.toString().endsWith(".class") ? place(outer, member) : extract(outer, member));
        }
        return unpacked.get(entry);
    }

    /** A lone class file goes where its name says. */
    private Path place(Path classFile, String name) throws IOException {
        Path folder = newFolder();
        try (InputStream bytes = Files.newInputStream(classFile)) {
            copy(bytes, folder, name);
        }
        return folder;
    }

    /** The member is a jar or a folder. */
    private Path extract(Path archive, String member) throws IOException {
        Path folder = newFolder();
        try (ZipFile zip = new ZipFile(archive.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                String name = entry.getName();
                if (entry.isDirectory() || !(name.equals(member) || name.startsWith(member + "/")))
                    continue;
                try (InputStream bytes = zip.getInputStream(entry)) {
                    copy(bytes, folder, name);
                }
            }
        }
        Path extracted = folder.resolve(member).normalize();
        return extracted.startsWith(folder) ? extracted : folder;
    }

    private static void copy(InputStream bytes, Path folder, String name) throws IOException {
        Path file = folder.resolve(name).normalize();
        if (!file.startsWith(folder) || file.equals(folder))
            return; // no class loader would find such an entry
        Files.createDirectories(file.getParent());
        Files.copy(bytes, file, StandardCopyOption.REPLACE_EXISTING);
    }

    /** Removes what it can, and follows no link. */
    static void delete(Path path) {
        File[] children = Files.isSymbolicLink(path) ? null : path.toFile().listFiles();
        for (File child : children == null ? new File[0] : children) delete(child.toPath());
        path.toFile().delete();
    }
}
