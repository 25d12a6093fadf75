namespace Motorpool;

/// <summary>A vehicle's grants by holder, so that a bus with 500 keys is decided as fast as a car with one.</summary>
internal sealed class GrantIndex(IReadOnlyList<Grant> all)
{
    public static readonly GrantIndex Empty = new(Array.Empty<Grant>());

    readonly Dictionary<string, Grant[]> _byCharacter = By(all, grant => grant.CharacterId);
    readonly Dictionary<string, Grant[]> _byGroup = By(all, grant => grant.GroupId);

    public IReadOnlyList<Grant> All => all;

    public Grant[] OfCharacter(string id) => _byCharacter.GetValueOrDefault(id) ?? [];

    public Grant[] OfGroup(string id) => _byGroup.GetValueOrDefault(id) ?? [];

    static Dictionary<string, Grant[]> By(IReadOnlyList<Grant> grants, Func<Grant, string?> holder) =>
        grants.Where(grant => holder(grant) is not null)
            .GroupBy(holder)
            .ToDictionary(same => same.Key!, same => same.ToArray());
}
