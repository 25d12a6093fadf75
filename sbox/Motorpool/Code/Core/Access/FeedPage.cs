namespace Motorpool;

/// <summary>An answer of GET state.</summary>
internal sealed record FeedPage(
    string Epoch,
    int Season,
    DateTimeOffset Now,
    bool Reset,
    bool Restored,
    bool More,
    string Cursor,
    FleetVehicle[] Vehicles,
    string[] Removed,
    Named[] Groups,
    string[] RemovedGroups,
    Membership[] Members);

internal sealed record Membership(string GroupId, string CharacterId, bool IsMember);
