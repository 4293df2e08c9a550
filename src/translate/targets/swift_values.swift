// Text, numbers, lists, maps and records for Swift, where their types are known only at run time.

//: List
typealias List = Shared<[Any]>

//: show
func show(_ value: Any) -> String {
    if value is Void { return "none" }
    if let real = value as? Double, abs(real) >= 0x1p53, abs(real) < 1e16 { return "\(Int(real)).0" }
    guard let list = value as? List else { return "\(plain(value))" }
    return "[" + list.value.map(quoted).joined(separator: ", ") + "]"
}

//: quoted
func quoted(_ value: Any) -> String {
    plain(value) is String ? "\"\(show(value))\"" : show(value)
}

//: Table
/// A map, or the fields of a record, in order of insertion.
final class Table: CustomStringConvertible, @unchecked Sendable {
    typealias Pair = (key: Any, value: Any)

    /// By the text of its key, each pair and when it was added.
    private let entries = Shared<[String: (added: Int, pair: Pair)]>([:])
    private var clock = 0
    let isRecord: Bool

    init(_ given: [(Any, Any)], isRecord: Bool = false) {
        self.isRecord = isRecord
        for (key, value) in given { put(key, value) }
    }

    private var pairs: [Pair] { entries.value.values.sorted { $0.added < $1.added }.map(\.pair) }

    func put(_ key: Any, _ value: Any) {
        entries.update {
            clock += 1
            $0[quoted(key), default: (clock, (key, value))].pair.value = value
        }
    }

    func get(_ key: Any, or fallback: Any) -> Any {
        entries.value[quoted(key)]?.pair.value ?? fallback
    }

    func at(_ key: Any) throws -> Any {
        guard let entry = entries.value[quoted(key)] else { throw Thrown("the map has no key \(quoted(key))") }
        return entry.pair.value
    }

    func remove(_ key: Any, or fallback: Any) -> Any {
        entries.update { $0.removeValue(forKey: quoted(key))?.pair.value ?? fallback }
    }

    func list(_ part: (Pair) -> Any) -> List { List(pairs.map(part)) }

    func isIn(_ other: Table) -> Bool { pairs.allSatisfy { equal($0.value, other.get($0.key, or: self)) } }

    var description: String {
        "{" + pairs.map { (isRecord ? "\($0.key) = " : quoted($0.key) + ": ") + quoted($0.value) }.joined(separator: ", ") + "}"
    }
}

//: field
/// A field of a record, or of an error.
func field(_ value: Any, _ name: String) throws -> Any {
    if let record = value as? Table { return try record.at(name) }
    if name == "message" { return plain(value) }
    return value is CancellationError ? "Cancelled" : (value as? Failure)?.kind ?? "Error"
}

//: choose
func choose(_ values: [Any]) -> Any {
    (values.count == 1 ? (values[0] as? List)?.value ?? values : values).randomElement()!
}

//: decimals
func decimals(_ real: Double, _ count: Int) -> String {
    var text = [CChar](repeating: 0, count: 1400)
    _ = withVaList([count, real]) { vsnprintf(&text, 1400, "%.*f", $0) }
    return String(cString: text)
}

//: padded
func padded(_ value: Any, _ width: Int, _ align: String, _ fill: String) -> String {
    let missing = max(width - show(value).unicodeScalars.count, 0)
    let before = align == "^" ? missing / 2 : align == ">" || (align == "" && (value is Int || value is Double)) ? missing : 0
    return String(repeating: fill, count: before) + show(value) + String(repeating: fill, count: missing - before)
}

//: truthy
func truthy(_ value: Any) -> Bool {
//: truthy with Table
    if value is Table { return (try? length(value)) != 0 }
//: truthy
    return ![(), false, 0, "", List([])].contains { equal($0, value) }
}

//: number
func number(_ value: Any) throws -> Double {
    if let whole = value as? Int { return Double(whole) }
    guard let real = value as? Double else { throw Thrown("expected a number") }
    return real
}

//: integer
func integer(_ value: Any) throws -> Int {
    guard let whole = value as? Int else { throw Thrown("expected an integer") }
    return whole
}

//: to_int
func to_int(_ value: Any) throws -> Int {
    if let real = value as? Double { return Int(real) }
    if let truth = value as? Bool { return truth ? 1 : 0 }
    guard let text = value as? String else { return try integer(value) }
    let words = text.split(whereSeparator: \.isWhitespace)
    guard words.count == 1, let whole = Int(words[0]) else { throw Thrown("cannot read \"\(text)\" as an integer") }
    return whole
}

//: negate
func negate(_ value: Any) throws -> Any {
    if let whole = value as? Int { return -whole }
    return -(try number(value))
}

//: add
func add(_ a: Any, _ b: Any) throws -> Any {
    if plain(a) is String || plain(b) is String { return show(a) + show(b) }
    if let x = a as? List, let y = b as? List { return List(x.value + y.value) }
    return try calculate(a, "+", b)
}

//: calculate
func calculate(_ a: Any, _ op: String, _ b: Any) throws -> Any {
    let x = try number(a), y = try number(b)
    if y == 0 && (op == "/" || op == "%") { throw Thrown("division by zero") }
    let whole = a is Int && b is Int ? (a as! Int, b as! Int) : nil
    switch op {
    case "+": return whole.map(+) ?? (x + y) as Any
    case "-": return whole.map(-) ?? (x - y) as Any
    case "*": return whole.map(*) ?? (x * y) as Any
    case "/": return whole.map(/) ?? (x / y) as Any
    default: return whole.map(%) ?? x.truncatingRemainder(dividingBy: y) as Any
    }
}

//: equal
func equal(_ a: Any, _ b: Any) -> Bool {
    if let x = (a as? List)?.value, let y = (b as? List)?.value { return x.elementsEqual(y, by: equal) }
//: equal with Table
    if let x = a as? Table, let y = b as? Table { return x.isRecord == y.isRecord && x.isIn(y) && y.isIn(x) }
//: equal
    if let order = try? compare(a, b) { return order == 0 }
    if let x = a as? Bool, let y = b as? Bool { return x == y }
    return a is Void ? b is Void : a as AnyObject === b as AnyObject
}

//: compare
func compare(_ a: Any, _ b: Any) throws -> Int {
    if let x = plain(a) as? String, let y = plain(b) as? String {
        return x.utf8.elementsEqual(y.utf8) ? 0 : x.utf8.lexicographicallyPrecedes(y.utf8) ? -1 : 1
    }
    if let x = a as? Int, let y = b as? Int { return x == y ? 0 : x < y ? -1 : 1 }
    let x = try number(a), y = try number(b)
    return x == y ? 0 : x < y ? -1 : 1
}

//: asList
func asList(_ sequence: Any) throws -> List {
//: asList with Table
    if let table = sequence as? Table { return table.list(\.key) }
//: asList
    if let text = plain(sequence) as? String { return List(text.unicodeScalars.map { String($0) }) }
    guard let list = sequence as? List else { throw Thrown("expected a list or a string") }
    return list
}

//: members
func members(_ sequence: Any) throws -> [Any] {
    try asList(sequence).value
}

//: items
func items(_ sequence: Any) throws -> AnyIterator<Any> {
    let list = try asList(sequence)
    var next = -1
    return AnyIterator {
        next += 1
        return list.update { next < $0.count ? Optional<Any>.some($0[next]) : nil }
    }
}

//: contains
func contains(_ sequence: Any, _ value: Any) throws -> Bool {
    if let text = plain(sequence) as? String, let part = plain(value) as? String {
        return (0...text.utf8.count).contains { text.utf8.dropFirst($0).starts(with: part.utf8) }
    }
    return try members(sequence).contains { equal($0, value) }
}

//: length
func length(_ sequence: Any) throws -> Int {
    try members(sequence).count
}

//: position
func position(_ list: [Any], _ index: Any, _ noun: String = "a list") throws -> Int {
    let at = try integer(index)
    guard at >= -list.count && at < list.count else {
        throw Thrown("index \(at) is out of range for \(noun) of length \(list.count)")
    }
    return at < 0 ? at + list.count : at
}

//: item
func item(_ sequence: Any, _ index: Any) throws -> Any {
//: item with Table
    if let table = sequence as? Table { return try table.at(index) }
//: item
    let list = try members(sequence)
    return list[try position(list, index, sequence is String ? "a string" : "a list")]
}

//: set_item
func set_item(_ sequence: Any, _ index: Any, _ value: Any) throws {
//: set_item with Table
    if let table = sequence as? Table { return table.put(index, value) }
//: set_item
    try asList(sequence).update { list in
        let at = try position(list, index)
        list[at] = value
    }
}

//: append
func append(_ sequence: Any, _ value: Any) throws {
    try asList(sequence).update { $0.append(value) }
}

//: pop
func pop(_ sequence: Any, _ index: Any) throws -> Any {
//: pop with Table
    if let table = sequence as? Table { return table.remove(index, or: try table.at(index)) }
//: pop
    return try asList(sequence).update { list in
        if list.isEmpty { throw Thrown("cannot pop from an empty list") }
        return list.remove(at: try position(list, index))
    }
}

//: unpack
func unpack(_ sequence: Any, _ count: Int) throws -> [Any] {
    guard try length(sequence) == count else { throw Thrown("wrong number of values to unpack") }
    return try members(sequence)
}

//: numbers
func numbers(_ given: [Any]) throws -> Any {
    let bounds = try (given.count == 1 ? [0] + given : given).map(integer) + [1]
    if bounds[2] == 0 { throw Thrown("the step of a range cannot be zero") }
    return List(Array(stride(from: bounds[0], to: bounds[1], by: bounds[2])))
}
