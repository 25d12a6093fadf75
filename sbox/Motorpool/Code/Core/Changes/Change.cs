namespace Motorpool;

/// <summary>Something that happened to the fleet in the game. Hand it to <see cref="Link.Record"/>.</summary>
// Outboxes on disk hold these names, and those of the properties.
[JsonPolymorphic(TypeDiscriminatorPropertyName = "kind")]
[JsonDerivedType(typeof(LendKey), "lend-key")]
[JsonDerivedType(typeof(ReturnKey), "return-key")]
[JsonDerivedType(typeof(ChangeLocks), "change-locks")]
[JsonDerivedType(typeof(AddVehicle), "add-vehicle")]
[JsonDerivedType(typeof(SellVehicle), "sell-vehicle")]
[JsonDerivedType(typeof(ChangePlate), "change-plate")]
[JsonDerivedType(typeof(ImpoundVehicle), "impound-vehicle")]
[JsonDerivedType(typeof(ReleaseVehicle), "release-vehicle")]
[JsonDerivedType(typeof(RemoveVehicle), "remove-vehicle")]
[JsonDerivedType(typeof(SaveCharacter), "save-character")]
[JsonDerivedType(typeof(RemoveCharacter), "remove-character")]
[JsonDerivedType(typeof(SaveGroup), "save-group")]
[JsonDerivedType(typeof(AddMember), "add-member")]
[JsonDerivedType(typeof(RemoveMember), "remove-member")]
[JsonDerivedType(typeof(RemoveGroup), "remove-group")]
[JsonDerivedType(typeof(UploadCharacters), "upload-characters")]
[JsonDerivedType(typeof(UploadVehicles), "upload-vehicles")]
[JsonDerivedType(typeof(UploadGroup), "upload-group")]
[JsonDerivedType(typeof(UploadGrants), "upload-grants")]
public abstract record Change
{
    const int MaxIdLength = 128;

    // Half of what Motorpool takes, so that the longest rows still fit its limit in bytes.
    const int RowsInPart = 500;

    /// <summary>Motorpool applies an id once. Set it to look the change up later, as a dealership does.</summary>
    public string Id { get; init; } = Guid.NewGuid().ToString();

    /// <summary>The acting character, for the rules and the audit log. Null is the game itself.</summary>
    public string? By { get; init; }

    /// <summary>The call, with only what is particular to this kind of change.</summary>
    private protected abstract (string Method, string Route, Fields Fields) Call { get; }

    /// <summary>Why Motorpool would refuse it, as far as the local copy can tell.</summary>
    internal virtual string? Objection(Fleet fleet) => null;

    /// <summary>What it does to the local copy until Motorpool has it.</summary>
    internal virtual Fleet ApplyTo(Fleet fleet, DateTimeOffset now) => fleet;

    /// <summary>One for each request that it needs. The last keeps the id.</summary>
    internal virtual IEnumerable<Change> Parts() => new[] { this };

    internal Request ToRequest(string epoch)
    {
        var (method, route, fields) = Call;
        fields.Add(this is SellVehicle ? "saleId" : "requestId", Id);
        fields.Optional("byCharacterId", By).Add("epoch", epoch);
        return method == "DELETE" ? new(method, $"{route}?{fields.ToQuery()}") : new(method, route, fields.ToJson());
    }

    internal void Validate()
    {
        Segment(Id);
        ToRequest(epoch: "");
        Wire.Write(this);
    }

    internal string Describe() => $"{Label} {Id}";

    private protected virtual string Label => GetType().Name;

    /// <summary>
    /// An id as part of a route. Left unchecked, ".." would turn taking back a key into deleting the car.
    /// </summary>
    private protected static string Segment(string id) =>
        id is null or "" or "." or ".." || id.Length > MaxIdLength
            ? throw new ArgumentException($"\"{id}\" cannot be an id.")
            : Uri.EscapeDataString(id);

    private protected IEnumerable<Change> Split<TRow>(IEnumerable<TRow> rows, Func<TRow[], Change> withRows)
    {
        var chunks = rows.Chunk(RowsInPart).DefaultIfEmpty([]).ToList();
        return chunks.Select((chunk, index) =>
            withRows(chunk) with { Id = index == chunks.Count - 1 ? Id : $"{Id}/{index}" });
    }
}
