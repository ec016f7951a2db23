package umpire.calls;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** The variables of one case, and the meaning of expressions. */
final class Evaluator {
    private final Map<String, Typed> variables = new HashMap<>();
    private final Map<Object, Integer> identities = new IdentityHashMap<>();

    void declare(String name, String type, Typed value) throws Refusal {
        if (value.type == void.class) {
            throw Refusal.impossible("the method that should give " + name + " is void, and must return a value");
        }
        variables.put(name, type.isEmpty() ? value : value.as(Typed.named(type)));
    }

    /** Evaluates a step. If it lacks a member, the first of these other names that it has will do. */
    Typed evaluate(Node n, String[] names) throws Refusal, ReflectiveOperationException {
        if (names[0].isEmpty() || n.op != 'c' && n.op != 'f') {
            return evaluate(n);
        }
        boolean isCall = n.op == 'c';
        Typed receiver = receiver(n);
        Typed[] args = all(n, 1);
        String name = n.name;
        for (int i = 0; i < names.length && !Members.has(receiver, name, isCall); i++) {
            name = Members.has(receiver, names[i], isCall) ? names[i] : name;
        }
        return isCall ? call(receiver, name, args) : get(receiver, name);
    }

    private Typed evaluate(Node n) throws Refusal, ReflectiveOperationException {
        switch (n.op) {
            case 'l': return literal(n);
            case 'v': return variable(n.name);
            case 'n': return Members.construct(Typed.named(n.type), all(n, 0));
            case 'c': return call(receiver(n), n.name, all(n, 1));
            case 'f': return get(receiver(n), n.name);
            case 's': return set(receiver(n), n.name, evaluate(n.args[1]));
            case 'L': return list(all(n, 0));
            case 'A': return array(Typed.named(n.type), all(n, 0));
            case 't': return evaluate(n.args[0]).as(Typed.named(n.type));
            case '=': return new Typed(same(evaluate(n.args[0]), evaluate(n.args[1])), boolean.class);
            case 'i': return new Typed(Typed.named(n.type).isInstance(evaluate(n.args[0]).value), boolean.class);
            default: throw new IllegalArgumentException("unknown expression " + (char) n.op);
        }
    }

    private Typed[] all(Node n, int from) throws Refusal, ReflectiveOperationException {
        Typed[] values = new Typed[n.args.length - from];
        for (int i = 0; i < values.length; i++) {
            values[i] = evaluate(n.args[from + i]);
        }
        return values;
    }

    private static Typed literal(Node n) {
        switch (n.type) {
            case "boolean": return new Typed(Boolean.valueOf(n.name), boolean.class);
            case "int": return new Typed(Integer.valueOf(n.name), int.class);
            case "long": return new Typed(Long.valueOf(n.name), long.class);
            case "double": return new Typed(Double.valueOf(n.name), double.class);
            case "char": return new Typed(n.name.charAt(0), char.class);
            // Equal literals are one object, as they are when the snippet is pasted.
            case "String": return new Typed(n.name.intern(), String.class);
            default: return new Typed(null, null);
        }
    }

    private Typed variable(String name) throws Refusal {
        if (!variables.containsKey(name)) {
            throw new Refusal(Refusal.SKIPPED);
        }
        return variables.get(name);
    }

    private Typed receiver(Node member) throws Refusal, ReflectiveOperationException {
        Node n = member.args[0];
        if (n.op == 'k') {
            return new Typed(null, Typed.named(n.type));
        }
        Typed receiver = evaluate(n);
        if (receiver.value == null) {
            throw Refusal.impossible(n.name + " is null, so it has no " + member.name);
        }
        return receiver;
    }

    private Typed call(Typed receiver, String name, Typed[] args) throws Refusal, ReflectiveOperationException {
        Typed result = Members.call(receiver, name, args);
        if (name.equals("hashCode") && Integer.valueOf(System.identityHashCode(receiver.value)).equals(result.value)) {
            // It would differ from run to run.
            identities.putIfAbsent(receiver.value, 1_000_001 + identities.size());
            return new Typed(identities.get(receiver.value), int.class);
        }
        return result;
    }

    private static Typed get(Typed receiver, String name) throws Refusal, IllegalAccessException {
        if (name.equals("length") && receiver.value != null && receiver.value.getClass().isArray()) {
            return new Typed(Array.getLength(receiver.value), int.class);
        }
        Field field = Members.field(receiver, name);
        return Members.typed(field.get(receiver.value), field.getType(), field.getGenericType());
    }

    private static Typed set(Typed receiver, String name, Typed value) throws Refusal {
        Field field = Members.field(receiver, name);
        try {
            field.set(receiver.value, value.value);
        } catch (IllegalAccessException | IllegalArgumentException e) {
            throw Refusal.impossible("the field " + field.getType().getSimpleName() + " " + name + " cannot be set to a value of type " + value.typeName());
        }
        return new Typed(null, void.class);
    }

    private static boolean same(Typed a, Typed b) {
        boolean primitive = a.type != null && a.type.isPrimitive() || b.type != null && b.type.isPrimitive();
        if (primitive && a.value instanceof Number && b.value instanceof Number && a.value.getClass() != b.value.getClass()) {
            return ((Number) a.value).doubleValue() == ((Number) b.value).doubleValue();
        }
        boolean byValue = primitive && a.value != null && !Members.isOwn(a.value.getClass());
        return byValue ? a.value.equals(b.value) : a.value == b.value;
    }

    private static Typed list(Typed[] items) {
        List<Object> list = new ArrayList<>();
        for (Typed item : items) {
            list.add(item.value);
        }
        return new Typed(list, ArrayList.class);
    }

    private static Typed array(Class<?> type, Typed[] items) throws Refusal {
        Object array = Array.newInstance(type.getComponentType(), items.length);
        for (int i = 0; i < items.length; i++) {
            Array.set(array, i, items[i].as(type.getComponentType()).value);
        }
        return new Typed(array, type);
    }
}
