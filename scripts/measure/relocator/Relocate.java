import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;

/** Relocate OUT PREFIX JAR...: copies each jar to OUT with its packages under PREFIX, as a shading tool would. */
public final class Relocate extends Remapper {
    private static final String SERVICES = "META-INF/services/";
    /** What every copy shares, as the libraries of one large application do. */
    private static final List<String> SHARED = List.of("META-INF", "java/", "javax/", "kotlin/", "org/apache/logging/",
        "org/apache/commons/logging/", "org/apache/log4j/", "org/slf4j/", "scala/");

    private final Set<String> packages = new HashSet<>();
    private final String prefix;

    private Relocate(String prefix, List<Path> jars) throws IOException {
        super(Opcodes.ASM9);
        this.prefix = prefix;
        for (Path jar : jars) {
            try (ZipFile in = new ZipFile(jar.toFile())) {
                in.stream()
                    .map(ZipEntry::getName)
                    .filter(name -> name.endsWith(".class") && SHARED.stream().noneMatch(name::startsWith))
                    .forEach(name -> packages.add(packageOf(name)));
            }
        }
        packages.remove("");
    }

    public static void main(String[] arguments) throws IOException {
        List<Path> jars = Stream.of(arguments).skip(2).map(Path::of).toList();
        Relocate relocate = new Relocate(arguments[1], jars);
        jars.parallelStream().forEach(
            jar -> relocate.copy(jar, Path.of(arguments[0], arguments[1] + "-" + jar.getFileName())));
    }

    @Override
    public String map(String path) {
        return packages.contains(packageOf(path)) ? prefix + "/" + path : path;
    }

    @Override
    public Object mapValue(Object value) {
        if (!(value instanceof String text))
            return super.mapValue(value);
        if (text.startsWith("/"))
            return "/" + map(text.substring(1));
        return text.contains("/") ? map(text) : mapDotted(text);
    }

    private String mapDotted(String name) {
        return packages.contains(packageOf(name.replace('.', '/'))) ? prefix + "." + name : name;
    }

    private static String packageOf(String path) {
        return path.substring(0, Math.max(0, path.lastIndexOf('/')));
    }

    private void copy(Path from, Path to) {
        try (ZipFile in = new ZipFile(from.toFile());
            ZipOutputStream out = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(to)))) {
            out.setLevel(1);
            Set<String> written = new HashSet<>();
            for (ZipEntry entry : Collections.list(in.entries())) {
                String name = entry.getName();
                boolean service = name.startsWith(SERVICES);
                String moved = service ? SERVICES + mapDotted(name.substring(SERVICES.length())) : map(name);
                if (moved.equals(name) || !written.add(moved))
                    continue;
                byte[] bytes = in.getInputStream(entry).readAllBytes();
                out.putNextEntry(new ZipEntry(moved));
                out.write(service ? providers(bytes) : name.endsWith(".class") ? rewritten(bytes) : bytes);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private byte[] providers(byte[] list) {
        Stream<String> lines = new String(list, StandardCharsets.UTF_8).lines();
        return lines.map(this::mapDotted).collect(Collectors.joining("\n")).getBytes(StandardCharsets.UTF_8);
    }

    private byte[] rewritten(byte[] classFile) {
        ClassWriter writer = new ClassWriter(0);
        new ClassReader(classFile).accept(new ClassRemapper(writer, this), 0);
        return writer.toByteArray();
    }
}
