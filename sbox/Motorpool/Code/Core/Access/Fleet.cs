using System.Collections.Immutable;

namespace Motorpool;

/// <summary>
/// The vehicles and groups at one moment. It never changes, so it can be built and saved on any thread.
/// </summary>
public sealed class Fleet
{
    /// <summary>Before Motorpool was first reached.</summary>
    internal static readonly Fleet Unknown = Empty(isKnown: false);

    readonly ImmutableDictionary<string, FleetVehicle> _vehicles;
    readonly ImmutableDictionary<string, Named> _groups;
    readonly ImmutableDictionary<string, string[]> _groupsByCharacter;

    Fleet(
        bool isKnown,
        ImmutableDictionary<string, FleetVehicle> vehicles,
        ImmutableDictionary<string, Named> groups,
        ImmutableDictionary<string, string[]> groupsByCharacter) =>
        (IsKnown, _vehicles, _groups, _groupsByCharacter) = (isKnown, vehicles, groups, groupsByCharacter);

    /// <summary>False until Motorpool has been reached once.</summary>
    public bool IsKnown { get; }

    public IReadOnlyDictionary<string, FleetVehicle> Vehicles => _vehicles;

    public IReadOnlyDictionary<string, Named> Groups => _groups;

    public IReadOnlyList<string> GroupsOf(string characterId) => GroupIds(characterId);

    internal IEnumerable<Membership> Memberships =>
        _groupsByCharacter.SelectMany(pair => pair.Value.Select(groupId => new Membership(groupId, pair.Key, true)));

    internal FleetVehicle? Find(string vehicleId) => _vehicles.TryGetValue(vehicleId, out var vehicle) ? vehicle : null;

    internal Decision Decide(string characterId, string vehicleId, Level level, DateTimeOffset at) =>
        Find(vehicleId) is { } vehicle
            ? AccessRule.Decide(vehicle, characterId, GroupIds(characterId), level, at)
            : new(IsKnown ? Reason.UnknownVehicle : Reason.NoCopy);

    internal Fleet With(FeedPage page)
    {
        var fleet = page.Reset ? Empty(isKnown: true) : this;
        // Removals go first: a group can be removed and made again within one page.
        fleet = page.Removed.Aggregate(fleet, (before, id) => before.WithoutVehicle(id));
        fleet = page.RemovedGroups.Aggregate(fleet, (before, id) => before.WithoutGroup(id));
        fleet = page.Vehicles.Aggregate(fleet, (before, vehicle) => before.With(vehicle));
        fleet = page.Groups.Aggregate(fleet, (before, group) => before.WithGroup(group));
        return fleet.With(page.Members);
    }

    internal Fleet With(FleetVehicle vehicle) =>
        new(IsKnown, _vehicles.SetItem(vehicle.Id, vehicle), _groups, _groupsByCharacter);

    internal Fleet WithGroup(Named group) =>
        new(IsKnown, _vehicles, _groups.SetItem(group.Id, group), _groupsByCharacter);

    internal Fleet With(IEnumerable<Membership> changes) =>
        changes.Aggregate(this, (before, change) => before.With(change));

    internal Fleet WithoutVehicle(string id) => new(IsKnown, _vehicles.Remove(id), _groups, _groupsByCharacter);

    internal Fleet WithoutGroup(string id) =>
        new Fleet(IsKnown, _vehicles, _groups.Remove(id), _groupsByCharacter)
            .With(Memberships.Where(member => member.GroupId == id).Select(member => member with { IsMember = false }));

    internal Fleet WithoutCharacter(string id) => new(IsKnown, _vehicles, _groups, _groupsByCharacter.Remove(id));

    /// <summary>Ends all that a character or a group owns and holds.</summary>
    internal Fleet WithoutAccessOf(Owner holder) =>
        _vehicles.Values.Aggregate(this, (fleet, before) =>
        {
            var after = before.WithoutGrants(grant => new Owner(grant.CharacterId, grant.GroupId) == holder);
            if (before.Owner == holder) after = before.OwnedBy(Owner.Nobody);
            return ReferenceEquals(after, before) ? fleet : fleet.With(after);
        });

    internal Fleet With(Membership change)
    {
        var others = GroupIds(change.CharacterId).Where(id => id != change.GroupId);
        var groupIds = (change.IsMember ? others.Append(change.GroupId) : others).ToArray();
        return new(IsKnown, _vehicles, _groups, _groupsByCharacter.SetItem(change.CharacterId, groupIds));
    }

    string[] GroupIds(string characterId) => _groupsByCharacter.TryGetValue(characterId, out var ids) ? ids : [];

    static Fleet Empty(bool isKnown) => new(
        isKnown,
        ImmutableDictionary<string, FleetVehicle>.Empty,
        ImmutableDictionary<string, Named>.Empty,
        ImmutableDictionary<string, string[]>.Empty);
}
