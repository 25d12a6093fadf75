namespace Motorpool;

/// <summary>A character was made or renamed.</summary>
public sealed record SaveCharacter(string CharacterId, string Name, string? SteamId = null) : Change
{
    private protected override (string, string, Fields) Call =>
        ("POST", "characters", new Fields().Add("characters", new[] { new CharacterRow(CharacterId, Name, SteamId) }));
}

/// <summary>A character was deleted, and did not just leave.</summary>
public sealed record RemoveCharacter(string CharacterId) : Change
{
    private protected override (string, string, Fields) Call => ("DELETE", $"characters/{Segment(CharacterId)}", new());

    internal override Fleet ApplyTo(Fleet fleet, DateTimeOffset now) =>
        fleet.WithoutAccessOf(Owner.Character(CharacterId)).WithoutCharacter(CharacterId);
}
