namespace Motorpool;

/// <summary>
/// What the game already has, in any number of rows. It is safe to send at every start. It counts only once
/// Motorpool has taken it, since the local copy cannot tell what is new from what an admin has ended.
/// </summary>
internal interface IUpload;

public sealed record UploadCharacters(IReadOnlyList<CharacterRow> Rows) : Change, IUpload
{
    private protected override (string, string, Fields) Call =>
        ("POST", "characters", new Fields().Add("characters", Rows));

    internal override IEnumerable<Change> Parts() => Split(Rows, rows => this with { Rows = rows });
}

public sealed record UploadVehicles(IReadOnlyList<VehicleRow> Rows) : Change, IUpload
{
    private protected override (string, string, Fields) Call =>
        ("POST", "vehicles", new Fields().Add("vehicles", Rows));

    internal override IEnumerable<Change> Parts() => Split(Rows, rows => this with { Rows = rows });
}

public sealed record UploadGroup(string GroupId, string Name, IReadOnlyList<string> Members)
    : GroupChange(GroupId), IUpload
{
    private protected override (string, string, Fields) Call =>
        ("PUT", Route, new Fields().Add("name", Name).Add("members", Members));

    internal override IEnumerable<Change> Parts() => Split(Members, members => this with { Members = members });
}

public sealed record UploadGrants(IReadOnlyList<GrantRow> Rows) : Change, IUpload
{
    private protected override (string, string, Fields) Call =>
        ("POST", "grants", new Fields().Add("grants", Rows));

    internal override IEnumerable<Change> Parts() => Split(Rows, rows => this with { Rows = rows });
}

public sealed record CharacterRow(string Id, string Name, string? SteamId = null);

public sealed record VehicleRow(
    string Id,
    string? Plate = null,
    string? Model = null,
    string? OwnerId = null,
    string? OwnerGroupId = null);

public sealed record GrantRow(
    string VehicleId,
    Level Level,
    string? CharacterId = null,
    string? GroupId = null,
    DateTimeOffset? Until = null);
