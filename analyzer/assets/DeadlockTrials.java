import com.sun.jdi.ThreadReference;
import com.sun.jdi.event.LocatableEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The JVM's own account of its threads at one instant. */
final class ThreadDump {
    static final class Entry {
        final String name;
        final String text;

        Entry(String text) {
            this.text = text;
            name = text.substring(1, Math.max(1, text.indexOf('"', 1)));
        }

        /** Before Java 14, the only sign is a runnable thread that is said to be in Object.wait(). */
        boolean waitsForClass() {
            return text.contains("Class initialization monitor")
                || text.contains(" in Object.wait() ") && isIn("RUNNABLE") && !text.contains("Object.wait(Native");
        }

        boolean waitsWithoutLimit() {
            return isIn("WAITING") || isIn("BLOCKED");
        }

        boolean waitsForLockOf(Entry holder) {
            Matcher lock = Pattern.compile("- (?:waiting to lock|parking to wait for) +(<0x\\w+>)").matcher(text);
            return lock.find()
                && (holder.text.contains("- locked " + lock.group(1)) || holder.text.contains("- " + lock.group(1)));
        }

        String stack() {
            return text.substring(text.indexOf('\n', text.indexOf('\n') + 1) + 1).split("\\s+Locked ownable")[0];
        }

        private boolean isIn(String state) {
            return text.contains("java.lang.Thread.State: " + state);
        }
    }

    final List<Entry> threads = new ArrayList<>();

    ThreadDump(String text) {
        for (String part : text.split("\\R(?=\")")) {
            if (part.startsWith("\""))
                threads.add(new Entry(part));
        }
    }

    Entry thread(String name) {
        return threads.stream().filter(thread -> thread.name.equals(name)).findFirst().orElse(new Entry("\"\""));
    }

    /** Whether no initializer is running that could still finish and let the others go on. */
    boolean allInitializersAreStuck() {
        return threads.stream().allMatch(thread -> !thread.text.contains(".<clinit>(") || thread.waitsForClass());
    }
}

/** Stops the first thread, once, at the first of some breakpoints that it reaches. */
final class Hold {
    private ThreadReference held;

    void at(LocatableEvent event) {
        if (held != null || !event.thread().name().equals(Debuggee.FIRST))
            return;
        held = event.thread();
        held.suspend();
    }

    boolean isReached() {
        return held != null;
    }

    void release() {
        if (held != null)
            held.resume();
    }

    /**
     * The schedule of a two-thread deadlock: the first thread is held just inside an initializer of the claim, the
     * second runs until it has to wait, and then the first goes on.
     */
    static void interleave(Debuggee jvm, Claim claim) throws Exception {
        Hold hold = new Hold();
        jvm.dump(); // loads what dumps need while no lock is held
        jvm.awaitGate(Debuggee.SECOND);
        for (String name : claim.classes) jvm.onMethod(name, "<clinit>", hold::at);
        jvm.start(Debuggee.FIRST);
        jvm.await(() -> hold.isReached() || jvm.hasEnded(Debuggee.FIRST));
        jvm.start(Debuggee.SECOND);
        jvm.awaitDump(dump
            -> dump.thread(Debuggee.SECOND).waitsForClass() || dump.thread(Debuggee.SECOND).waitsWithoutLimit(),
            () -> jvm.hasEnded(Debuggee.SECOND));
        hold.release();
    }
}

final class CycleTrial implements Trial {
    private final Claim claim;
    private final String one;
    private final String other;

    CycleTrial(Claim claim, String one, String other) {
        this.claim = claim;
        this.one = one;
        this.other = other;
    }

    @Override
    public List<String> tasks() {
        return List.of(one, other);
    }

    @Override
    public Verdict run(Debuggee jvm) throws Exception {
        Hold.interleave(jvm, claim);
        ThreadDump stuck =
            jvm.awaitDump(this::showsDeadlock, () -> jvm.hasEnded(Debuggee.FIRST) || jvm.hasEnded(Debuggee.SECOND));
        if (stuck == null) {
            boolean firstFailed = !jvm.reported(Debuggee.FIRST).isEmpty();
            return jvm.ended(firstFailed ? Debuggee.FIRST : Debuggee.SECOND, firstFailed ? one : other,
                "the two threads did not block each other");
        }
        return new Verdict(true, "each thread waits for a class that the other is initializing")
            .with("thread 1, which started at " + one, stuck.thread(Debuggee.FIRST).stack())
            .with("thread 2, which started at " + other, stuck.thread(Debuggee.SECOND).stack());
    }

    private boolean showsDeadlock(ThreadDump dump) {
        ThreadDump.Entry first = dump.thread(Debuggee.FIRST);
        ThreadDump.Entry second = dump.thread(Debuggee.SECOND);
        return first.waitsForClass() && second.waitsForClass() && dump.allInitializersAreStuck()
            && claim.isInitializedIn(first.text + second.text);
    }
}

final class LockTrial implements Trial {
    private final Claim claim;
    private final String first;
    private final Step holder;

    LockTrial(Claim claim) {
        this.claim = claim;
        first = claim.firstClasses().get(0);
        holder = claim.routes.get(1).steps.get(0);
    }

    @Override
    public List<String> tasks() {
        return List.of(first, String.join("\t", holder.owner, holder.method, holder.descriptor));
    }

    @Override
    public Verdict run(Debuggee jvm) throws Exception {
        Hold.interleave(jvm, claim);
        ThreadDump stuck = jvm.awaitDump(dump
            -> dump.thread(Debuggee.SECOND).waitsForClass() && dump.thread(Debuggee.FIRST).waitsWithoutLimit()
                && dump.thread(Debuggee.FIRST).waitsForLockOf(dump.thread(Debuggee.SECOND)),
            () -> jvm.hasEnded(Debuggee.FIRST) || jvm.hasEnded(Debuggee.SECOND));
        String call = holder.owner + "." + holder.method;
        if (stuck == null)
            return jvm.ended(Debuggee.SECOND, "the call of " + call, "the two threads did not block each other");
        return new Verdict(true, "the initializer waits for a lock whose holder waits for the class")
            .with("thread 1, which started at " + first, stuck.thread(Debuggee.FIRST).stack())
            .with("thread 2, which called " + call, stuck.thread(Debuggee.SECOND).stack());
    }
}

final class WaitTrial implements Trial {
    /** How long a worker gets to take a task, and how long the two threads must then stay as they are. */
    private static final long PATIENCE_NANOS = 500_000_000L;

    private final Claim claim;
    private final String first;

    WaitTrial(Claim claim, String first) {
        this.claim = claim;
        this.first = first;
    }

    @Override
    public List<String> tasks() {
        return List.of(first);
    }

    @Override
    public Verdict run(Debuggee jvm) throws Exception {
        jvm.dump();
        // A thread that waits for a parallel stream also works on it, and could finish before any worker starts.
        Hold hold = new Hold();
        jvm.onMethod("java.util.concurrent.CountedCompleter", "tryComplete", hold::at);
        jvm.onMethod("java.util.concurrent.CountedCompleter", "propagateCompletion", hold::at);
        jvm.start(Debuggee.FIRST);
        ThreadDump stuck = jvm.awaitDump(this::showsDeadlock, () -> hold.isReached() || jvm.hasEnded(Debuggee.FIRST));
        if (stuck == null && hold.isReached()) {
            long due = System.nanoTime() + 4 * PATIENCE_NANOS;
            jvm.awaitDump(dump -> worker(dump) != null, () -> System.nanoTime() - due >= 0);
            hold.release();
        }
        do {
            stuck = jvm.awaitDump(this::showsDeadlock, () -> jvm.hasEnded(Debuggee.FIRST));
            if (stuck == null)
                return jvm.ended(Debuggee.FIRST, first, "the initializer finished");
        } while (!lasts(jvm));
        return new Verdict(true, "the initializer waits without a time limit, and its worker waits for the class")
            .with("the thread that started at " + first, stuck.thread(Debuggee.FIRST).stack())
            .with("thread \"" + worker(stuck).name + "\"", worker(stuck).stack());
    }

    private boolean lasts(Debuggee jvm) throws Exception {
        long due = System.nanoTime() + PATIENCE_NANOS;
        // Another thread that is at work may be the one that the initializer waits for.
        return jvm.awaitDump(dump -> !showsDeadlock(dump) || hasBusyWorker(dump), () -> System.nanoTime() - due >= 0)
            == null;
    }

    private boolean showsDeadlock(ThreadDump dump) {
        ThreadDump.Entry initializer = dump.thread(Debuggee.FIRST);
        return initializer.waitsWithoutLimit() && claim.isInitializedIn(initializer.text) && worker(dump) != null;
    }

    private static boolean hasBusyWorker(ThreadDump dump) {
        return dump.threads.stream().anyMatch(thread
            -> !thread.name.equals("main") && !thread.waitsForClass() && !thread.waitsWithoutLimit()
                && thread.text.matches("(?s).*\tat (?!java\\.|jdk\\.|sun\\.).*"));
    }

    private static ThreadDump.Entry worker(ThreadDump dump) {
        return dump.threads.stream()
            .filter(thread -> !thread.name.equals(Debuggee.FIRST) && thread.waitsForClass())
            .findFirst()
            .orElse(null);
    }
}
