namespace Motorpool;

/// <summary>A change to a group, such as a faction.</summary>
public abstract record GroupChange(string GroupId) : Change
{
    private protected string Route => $"groups/{Segment(GroupId)}";

    private protected override string Label => $"{base.Label} of {GroupId}";
}

/// <summary>A group was founded or renamed.</summary>
public sealed record SaveGroup(string GroupId, string Name) : GroupChange(GroupId)
{
    private protected override (string, string, Fields) Call => ("PUT", Route, new Fields().Add("name", Name));

    internal override Fleet ApplyTo(Fleet fleet, DateTimeOffset now) => fleet.WithGroup(new(GroupId, Name));
}

public sealed record AddMember(string GroupId, string CharacterId) : GroupChange(GroupId)
{
    private protected override (string, string, Fields) Call =>
        ("POST", $"{Route}/members", new Fields()
            .Add("add", new[] { CharacterId })
            .Add("remove", Array.Empty<string>()));

    internal override Fleet ApplyTo(Fleet fleet, DateTimeOffset now) =>
        fleet.With(new Membership(GroupId, CharacterId, true));
}

public sealed record RemoveMember(string GroupId, string CharacterId) : GroupChange(GroupId)
{
    private protected override (string, string, Fields) Call =>
        ("POST", $"{Route}/members", new Fields()
            .Add("add", Array.Empty<string>())
            .Add("remove", new[] { CharacterId }));

    internal override Fleet ApplyTo(Fleet fleet, DateTimeOffset now) =>
        fleet.With(new Membership(GroupId, CharacterId, false));
}

public sealed record RemoveGroup(string GroupId) : GroupChange(GroupId)
{
    private protected override (string, string, Fields) Call => ("DELETE", Route, new());

    internal override Fleet ApplyTo(Fleet fleet, DateTimeOffset now) =>
        fleet.WithoutAccessOf(Owner.Group(GroupId)).WithoutGroup(GroupId);
}
