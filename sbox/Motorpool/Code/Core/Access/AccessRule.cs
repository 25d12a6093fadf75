namespace Motorpool;

/// <summary>The access decision. A property test holds it to Motorpool's own.</summary>
internal static class AccessRule
{
    public static Decision Decide(
        FleetVehicle vehicle,
        string characterId,
        string[] groupIds,
        Level level,
        DateTimeOffset at)
    {
        if (vehicle.Impound is not null) return new(Reason.Impounded);
        if (vehicle.OwnerId == characterId) return new(Reason.Owner, Level.Drive);
        if (Array.IndexOf(groupIds, vehicle.OwnerGroupId) >= 0) return new(Reason.OwningGroup, Level.Drive);

        Grant? best = null, expired = null;
        Consider(vehicle.Index.OfCharacter(characterId));
        foreach (var groupId in groupIds) Consider(vehicle.Index.OfGroup(groupId));

        if (best?.Level >= level) return new(best.GroupId is null ? Reason.Grant : Reason.GroupGrant, best.Level, best);
        if (expired is not null) return new(Reason.Expired, best?.Level, expired);
        return new(best is null ? Reason.NoGrant : Reason.TooLow, best?.Level, best);

        void Consider(Grant[] grants)
        {
            foreach (var grant in grants)
            {
                if (at < EndOf(grant)) best = Stronger(best, grant);
                else if (grant.Level >= level) expired = grant;
            }
        }
    }

    /// <summary>The higher level, then the one that lasts longer, then the first.</summary>
    static Grant Stronger(Grant? first, Grant second) =>
        first is null || second.Level > first.Level || (second.Level == first.Level && EndOf(second) > EndOf(first))
            ? second
            : first;

    static DateTimeOffset EndOf(Grant grant) => grant.Until ?? DateTimeOffset.MaxValue;
}
